"""The service's processes (web, clocks, chores and beat), and how each is started."""

import errno
import resource
import socket
import sys
import time
from contextlib import suppress
from functools import partial
from subprocess import DEVNULL

from ..errors import Failure
from .children import Child, spawn

WEB_PROCESSES = 2
CLOCK_THREADS = 4
_MOST_CONNECTIONS = 4000  # To each web process. Every open stream is one.


def check_port(host: str, port: int, seconds: float = 0) -> None:
    """Fail if the port cannot be listened on. One that is in use has ``seconds`` to come free.

    The web server shares ports with its own kind, so it would not notice another of them.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    give_up = time.monotonic() + seconds
    while True:
        try:
            socket.create_server((host, port), family=family).close()
            return
        except OSError as error:
            if error.errno != errno.EADDRINUSE or time.monotonic() >= give_up:
                reason = str(error.strerror).partition(" (")[0]
                raise Failure(
                    f"Cannot listen on {host}, port {port}: {reason}. "
                    "Stop whatever is using it, or choose another with --port or --host."
                ) from None
        time.sleep(0.1)


def allow_many_connections() -> None:
    """Raise the limit on open files, for this process and its children.

    Each open stream is a file to the web server, and the usual limit is only 1,024.
    """
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 2**16)), hard))


def commands(host: str, port: int, processes: int = WEB_PROCESSES) -> dict[str, list[str]]:
    """Return the command line of each of the service's processes, by its name."""
    web = ["granian", "casino.asgi:application", "--interface", "asgi", "--no-ws"]
    web += ["--host", host, "--port", str(port), "--log-level", "error"]
    web += ["--workers", str(processes), "--backpressure", str(_MOST_CONNECTIONS)]
    web += ["--respawn-failed-workers", "--workers-kill-timeout", "3"]
    celery = ["celery", "--app", "casino.celery", "--quiet"]
    worker = [*celery, "worker", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    modules = {
        "web": web,
        "clocks": [*worker, "-Q", "clocks", "-P", "threads", "-c", str(CLOCK_THREADS)],
        "chores": [*worker, "-Q", "chores", "-P", "threads", "-c", "3"],
        "beat": [*celery, "beat"],
    }
    # -P keeps the current directory, which may hold anything, off the import path.
    # Celery would warn root at length, once for each worker; docs/operations.md says it once.
    python = [sys.executable, "-P", "-W", "ignore:You're running the worker with superuser"]
    return {name: [*python, "-m", *module] for name, module in modules.items()}


def service_children(host: str, port: int) -> list[Child]:
    """Return a child for each of the service's processes, not yet started."""
    # The web server logs to standard output. Celery writes nothing there but its farewells.
    return [
        Child(
            f"The {name} process",
            partial(spawn, command, stdout=sys.stderr if name == "web" else DEVNULL),
        )
        for name, command in commands(host, port).items()
    ]
