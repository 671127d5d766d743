"""Finding PostgreSQL's programs. The scripts in deploy/ run this module to look for them."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from ..errors import Failure

OLDEST = 15
VARIABLE = "CASINO_POSTGRES_BIN"
_USUAL_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "usr/libexec/postgresql*",
    "usr/local/pgsql/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)
_INSTALL = {
    "apt-get": "sudo apt-get install postgresql",
    "dnf": "sudo dnf install postgresql-server",
    "pacman": "sudo pacman -S postgresql",
    "apk": "sudo apk add postgresql",
    "brew": "brew install postgresql@17",
}


def find_programs(major: int | None = None) -> Path:
    """Find the directory of `postgres` and `initdb`: of version ``major``, or any new enough."""
    for directory in _candidates("postgres"):
        found = _major_version(directory / "postgres") if (directory / "initdb").exists() else 0
        if found == major or (major is None and found >= OLDEST):
            return directory
    wanted = f"PostgreSQL {major}" if major else f"PostgreSQL {OLDEST} or later"
    command = next((line for tool, line in _INSTALL.items() if shutil.which(tool)), None)
    how = f" with `{command}`" if command and not major else ""
    raise Failure(
        f"The programs postgres and initdb of {wanted} are not in {_where()}. "
        f"Install them{how}, set {VARIABLE} to their "
        "directory, or set DATABASE_URL to use another server."
    )


def find_client(name: str, major: int) -> Path:
    """Find a client program, such as `pg_dump`, of the same major version as a server.

    An earlier `pg_dump` refuses the server, and a later one writes what it may not take back.
    """
    for directory in _candidates(name):
        if _major_version(directory / name) == major:
            return directory / name
    raise Failure(
        f"This needs {name} of PostgreSQL {major}, which is not in {_where()}. "
        f"Install it (on Debian, postgresql-client-{major}), or set {VARIABLE} to its directory."
    )


def _where() -> str:
    return os.environ.get(VARIABLE) or "PATH or the usual places"


def _candidates(name: str) -> list[Path]:
    """List where to look for a program: the directories set, or else PATH and the usual places."""
    if chosen := os.environ.get(VARIABLE):
        return [Path(each) for each in chosen.split(os.pathsep)]
    program = shutil.which(name)
    on_path = [Path(program).resolve().parent] if program else []
    usual = [path for pattern in _USUAL_PLACES for path in Path("/").glob(pattern)]
    return on_path + sorted(usual, reverse=True)


def _major_version(program: Path) -> int:
    """Return the major version of one of PostgreSQL's programs, or 0 if it is not there."""
    if not os.access(program, os.X_OK):
        return 0
    asked = subprocess.run([program, "--version"], capture_output=True, text=True)
    number = re.search(r"\d+", asked.stdout)
    return int(number[0]) if number else 0


if __name__ == "__main__":
    try:
        print(find_programs())
    except Failure as failure:
        sys.exit(str(failure))
