"""The processes of the service."""

import resource
import socket
import sys
from contextlib import suppress
from functools import partial
from subprocess import DEVNULL

from ..errors import Failure
from .children import Child, spawn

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


def allow_many_connections() -> None:
    """Each open stream is a file to the web server, and the usual limit is only 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 2**16)), hard))


def commands(host: str, port: int, processes: int = WEB_PROCESSES) -> dict[str, list[str]]:
    celery = ("celery", "--app", "casino.celery", "--quiet")
    worker = (*celery, "worker", "--without-gossip", "--without-mingle", "--without-heartbeat")
    modules = {
        "web": (
            *("granian", "casino.asgi:application", "--interface", "asgi", "--no-ws"),
            *("--host", host, "--port", str(port), "--log-level", "error"),
            *("--workers", str(processes), "--backpressure", str(_MOST_CONNECTIONS)),
            *("--respawn-failed-workers", "--workers-kill-timeout", "3"),
        ),
        "clocks": (*worker, "-Q", "clocks", "-P", "threads", "-c", str(CLOCK_THREADS)),
        "chores": (*worker, "-Q", "chores", "-P", "threads", "-c", "3"),
        "beat": (*celery, "beat"),
    }
    # -P keeps the current directory, which may hold anything, off the import path.
    # Celery would warn root at length, once for each worker; docs/operations.md says it once.
    python = [sys.executable, "-P", "-W", "ignore:You're running the worker with superuser"]
    return {name: [*python, "-m", *module] for name, module in modules.items()}


def service_children(host: str, port: int) -> list[Child]:
    # The web server logs to standard output. Celery writes nothing there but its farewells.
    return [
        Child(
            f"The {name} process",
            partial(spawn, command, stdout=sys.stderr if name == "web" else DEVNULL),
        )
        for name, command in commands(host, port).items()
    ]
