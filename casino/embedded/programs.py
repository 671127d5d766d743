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
    for directory in _candidates():
        found = _major_version(directory)
        if found == major or (major is None and found >= OLDEST):
            return directory
    wanted = (
        f"PostgreSQL {major}, which made this data" if major else f"PostgreSQL {OLDEST} or later"
    )
    command = next((line for tool, line in _INSTALL.items() if shutil.which(tool)), None)
    how = f" with `{command}`" if command else ""
    where = os.environ.get(VARIABLE) or "PATH or the usual places"
    raise Failure(
        f"The programs postgres and initdb of {wanted}, are not in {where}. "
        f"Install them{how}, set {VARIABLE} to their "
        "directory, or set DATABASE_URL to use another server."
    )


def _candidates() -> list[Path]:
    """List the directories to look in: the one that was set, or else PATH and the usual places."""
    if chosen := os.environ.get(VARIABLE):
        return [Path(chosen)]
    program = shutil.which("postgres")
    on_path = [Path(program).resolve().parent] if program else []
    usual = [path for pattern in _USUAL_PLACES for path in Path("/").glob(pattern)]
    return on_path + sorted(usual, reverse=True)


def _major_version(directory: Path) -> int:
    """Return the major version of the PostgreSQL in a directory, or 0 if there is none."""
    if not all(os.access(directory / name, os.X_OK) for name in ("postgres", "initdb")):
        return 0
    asked = subprocess.run([directory / "postgres", "--version"], capture_output=True, text=True)
    number = re.search(r"\d+", asked.stdout)
    return int(number[0]) if number else 0


if __name__ == "__main__":
    try:
        print(find_programs())
    except Failure as failure:
        sys.exit(str(failure))
