"""A private PostgreSQL, reached only through a socket in a directory that is its owner's alone."""

import os
import pwd
import shutil
import signal
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psycopg

from ..errors import Failure
from .children import Child, Process, spawn, stop_all
from .data_dir import DataDir
from .programs import find_programs

_START_SECONDS = 120
_PREDECESSOR_SECONDS = 30


class Postgres:
    """The PostgreSQL server of one data directory, run as a child process."""

    def __init__(
        self, data: DataDir, settings: Sequence[str] = (), major: int | None = None
    ) -> None:
        self.major = major  # For a cluster that has yet to be made. By default, any will do.
        self.data = data
        self.settings = settings
        self.log = data.path / "postgres.log"
        # SIGINT is PostgreSQL's fast, clean shutdown.
        self.child = Child("PostgreSQL", self._launch, signal.SIGINT)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Create the cluster if need be, and run it for the length of the block."""
        if not self.data.cluster.exists():
            self._create_cluster()
        try:
            self._start()
            with self._connect() as connection, suppress(psycopg.errors.DuplicateDatabase):
                found = connection.execute("SELECT FROM pg_database WHERE datname = 'casino'")
                if not found.rowcount:
                    connection.execute("CREATE DATABASE casino")
            yield
        finally:
            stop_all([self.child])
            with suppress(OSError):
                self.data.socket_dir.rmdir()

    def _start(self) -> None:
        """Start the server, waiting for one that was killed to be gone.

        PostgreSQL will not start while the last server is stopping, or is dead but not yet reaped.
        """
        give_up = time.monotonic() + _PREDECESSOR_SECONDS
        while True:
            self.child.start()
            try:
                self.wait_until_ready()
                return
            except Failure:
                if not self._is_anothers() or time.monotonic() > give_up:
                    raise
            time.sleep(0.5)

    def _is_anothers(self) -> bool:
        """Say whether the cluster's lock file names a server other than the one just started."""
        try:
            holder = (self.data.cluster / "postmaster.pid").read_text().partition("\n")[0]
        except FileNotFoundError:  # It may have gone since the start was refused.
            return "postmaster.pid" in self._log_tail()
        return self.child.process is not None and holder != str(self.child.process.pid)

    def wait_until_ready(self) -> None:
        """Wait for the server to take a connection. Fail if it dies or takes too long."""
        give_up = time.monotonic() + _START_SECONDS
        while True:
            try:
                self._connect().close()
                return
            except psycopg.OperationalError:
                died = self.child.process is not None and not self.child.running
                if died or time.monotonic() > give_up:
                    raise Failure(f"PostgreSQL did not start:\n{self._log_tail()}") from None
                time.sleep(0.05)

    def _connect(self) -> psycopg.Connection[Any]:
        return psycopg.connect(
            host=str(self.data.socket_dir),
            port=5432,
            user=self.data.DATABASE,
            dbname="postgres",
            autocommit=True,
        )

    def _create_cluster(self) -> None:
        """Run initdb in a draft directory, so that a failure leaves no half-made cluster."""
        if self.data.upgraded_cluster.exists():
            raise Failure("An upgrade was cut off. Run `casino upgrade-postgres` again to end it.")
        initdb = find_programs(self.major) / "initdb"
        draft = self.data.path / "postgres.new"
        shutil.rmtree(draft, ignore_errors=True)
        self._make_private(draft)
        options = ["--username", self.data.DATABASE, "--encoding", "UTF8", "--no-locale"]
        options += ["--auth-local", "trust", "--auth-host", "reject", "--data-checksums"]
        if self._spawn(initdb, draft, options).wait():
            raise Failure(f"PostgreSQL could not create its files:\n{self._log_tail()}")
        draft.rename(self.data.cluster)

    def _launch(self) -> Process:
        """Start the server, with the version of PostgreSQL that made the cluster."""
        major = self.data.major_version()
        self._make_private(self.data.socket_dir)
        settings = ["listen_addresses=", "port=5432", "jit=off", *self.settings]
        options = ["-k", str(self.data.socket_dir), *(f"--{setting}" for setting in settings)]
        return self._spawn(find_programs(major) / "postgres", self.data.cluster, options)

    def _spawn(self, program: Path, cluster: Path, options: list[str]) -> Process:
        """Start one of PostgreSQL's programs on a cluster, with its output going to the log."""
        user = self._user()
        path = str(cluster)
        handle = os.open(cluster, os.O_RDONLY)
        identity: dict[str, Any] = {}
        if user:
            identity = {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
            probe = subprocess.run(["/bin/sh", "-c", 'test -x "$0"', path], cwd="/", **identity)
            if probe.returncode:
                # That user may not pass through the directories above, such as root's home.
                # So hand it its own directory already open, and loosen no permission.
                path = f"/proc/self/fd/{handle}"
                identity["pass_fds"] = [handle]
        try:
            with self.log.open("ab") as log:
                command = [str(program), "-D", path, *options]
                return spawn(command, signal.SIGINT, cwd="/", stdout=log, stderr=log, **identity)
        except PermissionError:
            name = user.pw_name if user else "this user"
            raise Failure(
                f"{program} cannot be run by {name}. Install it outside any home."
            ) from None
        finally:
            os.close(handle)

    def _user(self) -> pwd.struct_passwd | None:
        """Return the user to run PostgreSQL as, or None for the current one.

        PostgreSQL refuses to run as root, so root runs it as somebody else.
        """
        if os.geteuid():
            return None
        owner = self.data.cluster.stat().st_uid if self.data.cluster.exists() else 0
        if owner:
            return pwd.getpwuid(owner)
        try:
            return pwd.getpwnam("postgres")
        except KeyError:
            return pwd.getpwnam("nobody")

    def _make_private(self, directory: Path) -> None:
        """Make a directory that only PostgreSQL's user can enter, or check that it is one."""
        user = self._user()
        with suppress(FileExistsError):
            directory.mkdir(mode=0o700)
            if user:
                os.chown(directory, user.pw_uid, user.pw_gid)
        found = directory.lstat()
        owner = user.pw_uid if user else os.geteuid()
        if found.st_uid != owner or found.st_mode & 0o077:
            raise Failure(f"{directory} is somebody else's, or open to others. Remove it.")

    def _log_tail(self) -> str:
        lines = self.log.read_text(errors="replace").splitlines() if self.log.exists() else []
        return "\n".join(lines[-8:])


@contextmanager
def database(data: DataDir) -> Iterator[None]:
    """Provide a database for one command.

    It is that of DATABASE_URL, the running service's, or one started for the command.
    """
    if os.environ.get("DATABASE_URL"):
        yield
        return
    data.create()
    postgres = Postgres(data)
    with data.lock("service", wait=False) as free:
        if free:
            with postgres.running():
                yield
        else:
            postgres.wait_until_ready()
            yield
