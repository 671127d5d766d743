"""The processes of the service."""

import socket
import sys
from collections.abc import Callable
from functools import partial
from subprocess import DEVNULL

from ..errors import Failure
from .children import Child, Process, spawn

WEB_PROCESSES, CLOCK_THREADS = 2, 4
_MOST_CONNECTIONS = 4000  # To each web process. Every open stream is one.


def check_port(host: str, port: int) -> None:
    # The web server shares ports with its own kind, so it would not notice another of them.
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise Failure(
            f"Cannot listen on {host}, port {port}: {reason}. "
            "Stop whatever is using it, or choose another with --port or --host."
        ) from None


def service_children(host: str, port: int) -> list[Child]:
    web = (
        *("granian", "casino.asgi:application", "--interface", "asgi", "--no-ws"),
        *("--host", host, "--port", str(port), "--log-level", "error"),
        *("--workers", str(WEB_PROCESSES), "--backpressure", str(_MOST_CONNECTIONS)),
        *("--respawn-failed-workers", "--workers-kill-timeout", "3"),
    )
    celery = ("celery", "--app", "casino.celery", "--quiet")
    worker = (*celery, "worker", "--without-gossip", "--without-mingle", "--without-heartbeat")
    commands = {
        "The web server": web,
        "The clocks worker": (*worker, "-Q", "clocks", "-P", "threads", "-c", str(CLOCK_THREADS)),
        "The chores worker": (*worker, "-Q", "chores", "-P", "threads", "-c", "3"),
        "Beat": (*celery, "beat"),
    }
    # -P keeps the current directory, which may hold anything, off the import path.
    # Celery would warn root at length, once for each worker; docs/operations.md says it once.
    python = [sys.executable, "-P", "-W", "ignore:You're running the worker with superuser"]

    def launcher(command: tuple[str, ...]) -> Callable[[], Process]:
        # The web server logs to standard output. Celery writes nothing there but its farewells.
        output = sys.stderr if command is web else DEVNULL
        return partial(spawn, [*python, "-m", *command], stdout=output)

    return [Child(name, launcher(command)) for name, command in commands.items()]
