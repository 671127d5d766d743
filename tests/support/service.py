"""Running the real `casino` command."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

import httpx

from casino.embedded.data_dir import DataDir
from casino.embedded.demo_access import DemoAccess
from tests.support.floor import Floor

ROOT = Path(__file__).parents[2]
CASINO = (sys.executable, "-m", "casino")


def environment(**extra):
    ours = ("CASINO_DATA_DIR", "DJANGO_SETTINGS_MODULE")
    return {name: value for name, value in os.environ.items() if name not in ours} | extra


def casino(*arguments, command=CASINO, typed=None, **env):
    return subprocess.run(
        [*command, *map(str, arguments)],
        input=typed,
        capture_output=True,
        text=True,
        env=environment(**env),
        timeout=600,
    )


def json_lines(finished):
    return [json.loads(line) for line in finished.stdout.splitlines()]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(condition, seconds=90):
    """Wait for something that real processes bring about. The limit is only against hanging."""
    give_up = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < give_up, "It never happened."
        time.sleep(0.1)
    return found


class Service:
    def __init__(self, directory, command=(*CASINO, "up", "--demo"), **env):
        self.directory, self.data = directory, directory / "data"
        self.command, self.env = command, env
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        with (self.directory / "output").open("w") as output:
            self.process = subprocess.Popen(
                [*self.command, "--data-dir", self.data, "--port", str(self.port)],
                stdout=output,
                stderr=output,
                cwd=self.directory,
                env=environment(**self.env),
            )
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=30)
        try:
            eventually(lambda: "Ctrl-C" in self.output or self.process.poll() is not None, 300)
            assert self.process.poll() is None, self.output
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.http.close()
        self.process.send_signal(signal.SIGTERM)
        self.process.wait(90)

    @property
    def output(self):
        return (self.directory / "output").read_text()

    @property
    def access(self):
        return DemoAccess.load(DataDir(self.data))

    def casino(self, *arguments):
        return casino(*arguments, "--data-dir", self.data, **self.env)

    def transport(self, method, path, content, headers):
        response = self.http.request(method, path, content=content, headers=headers)
        return response.status_code, response.headers, response.content

    @cached_property
    def floor(self):
        return _DemoFloor(self)

    def is_ready(self):
        try:
            return self.http.get("/readyz").is_success
        except httpx.TransportError:
            return False

    def children(self):
        """The ids of the service's own child processes, by command line."""
        listing = subprocess.check_output(["ps", "-A", "-ww", "-o", "ppid=,pid=,args="], text=True)
        rows = (line.split(None, 2) for line in listing.splitlines())
        return {row[2]: int(row[1]) for row in rows if int(row[0]) == self.process.pid}

    def child(self, word):
        return next(pid for command, pid in self.children().items() if word in command)


class _DemoFloor(Floor):
    def __init__(self, service):
        super().__init__(service.transport)
        self.service = service

    manager = cached_property(lambda self: self.hire("manager"))

    @cached_property
    def personnel(self):
        """A supervisor who only hires, as nobody can sign for one whom they have just hired."""
        name = f"demo-personnel-{uuid.uuid4().hex[:8]}"
        added = self.service.casino("staff", name, "--add", "supervisor", "--json")
        return self.sign_in(name, json.loads(added.stdout)["password"])

    def hire(self, role):
        name = f"demo-{role}"
        if role == "dealer":
            name += uuid.uuid4().hex[:8]
            added = self.personnel.post("staff/", username=name, role=role)
            return self.sign_in(name, added["password"])
        return self.sign_in(name, self.service.access.passwords[name])


def family(pid):
    """A process, and then its children. Each of PostgreSQL's has a process group of its own."""
    listing = subprocess.check_output(["ps", "-A", "-o", "ppid=,pid="], text=True)
    rows = (map(int, line.split()) for line in listing.splitlines())
    return [pid, *(child for parent, child in rows if parent == pid)]


def signal_all(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


@contextmanager
def frozen(postmaster):
    """Stop every process of a PostgreSQL that we started, for the length of the block."""
    os.kill(postmaster, signal.SIGSTOP)
    pids = family(postmaster)
    signal_all(pids, signal.SIGSTOP)
    try:
        yield
    finally:
        signal_all(pids, signal.SIGCONT)
