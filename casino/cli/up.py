"""`casino up`: run the whole service until Ctrl-C."""

import os
import signal
import threading
from argparse import Namespace
from contextlib import ExitStack, suppress

import httpx
from django.core.management import call_command

from ..embedded.children import Child, stop_all
from ..embedded.data_dir import DataDir
from ..embedded.postgres import Postgres
from ..embedded.service import allow_many_connections, check_port, service_children
from ..errors import Failure
from .django_setup import check_fit_to_serve, django_session

_ANY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # noqa: S104


def run(options: Namespace) -> int:
    """Start the database and the service's processes, and keep them running until a signal."""
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stopping.set())
    host = "127.0.0.1" if options.host == "localhost" else options.host
    reachable = _ANY_ADDRESS.get(host, host)
    name = f"[{reachable}]" if ":" in reachable else reachable
    url = f"http://{name}:{options.port}"
    hosts = "*" if host in _ANY_ADDRESS else f"{name},localhost"
    os.environ.setdefault("CASINO_ALLOWED_HOSTS", hosts)
    os.environ["CASINO_DEMO"] = str(options.demo)

    allow_many_connections()
    data = DataDir.from_environment()
    data.create()
    with ExitStack() as stack:
        if not stack.enter_context(data.lock("service", wait=False)):
            raise Failure(f"Another casino command is running on {data.path}. Stop it first.")
        # The web processes of a run that was killed take a few seconds to stop.
        check_port(host, options.port, seconds=10 if data.cluster.exists() else 0)
        watched = []
        if not os.environ.get("DATABASE_URL"):
            postgres = Postgres(data)
            stack.enter_context(postgres.running())
            watched.append(postgres.child)
        greeting = _prepare(data, url, demo=options.demo)
        children = service_children(host, options.port)
        stack.callback(stop_all, children)
        _supervise([*watched, *children], stopping, url, greeting)
    print("Stopped.")
    return 0


def _prepare(data: DataDir, url: str, *, demo: bool) -> str:
    """Migrate, and return what to say once the service is ready."""
    with django_session():
        from ..demo.seed import ensure_demo

        call_command("migrate", verbosity=0)
        check_fit_to_serve()
        if demo:
            sign_in = ensure_demo(data, url).instructions(data)
        else:
            sign_in = (
                f"The console is at {url}/admin/\n"
                "Add its first user with `casino staff NAME --add supervisor`."
            )
    return f"Ready. Data is kept in {data.path}\n\n{sign_in}\n\nCtrl-C stops it."


def _supervise(children: list[Child], stopping: threading.Event, url: str, greeting: str) -> None:
    """Keep the children alive until told to stop. Print the greeting once the service is ready."""
    greeted = False
    with httpx.Client(base_url=url, timeout=2, trust_env=False) as http:
        while not stopping.wait(0.2):
            for child in children:
                child.keep_alive()
            with suppress(httpx.TransportError):
                if not greeted and http.get("/readyz", headers={"Connection": "close"}).is_success:
                    print(greeting, flush=True)
                    greeted = True
