"""Running PostgreSQL's client programs."""

import os
import subprocess
from pathlib import Path

from psycopg.conninfo import make_conninfo

from ..errors import Failure


def run_client(program: Path, parameters: dict[str, str], *arguments: str) -> None:
    """Run `pg_dump` or `pg_restore` on the database that libpq's ``parameters`` name.

    Anyone can read a command line, so no password goes on it.
    """
    address = {name: value for name, value in parameters.items() if "password" not in name}
    environment = dict(os.environ)
    if "password" in parameters:
        environment["PGPASSWORD"] = parameters["password"]
    command = [str(program), "--no-password", f"--dbname={make_conninfo(**address)}", *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise Failure(f"{program.name} failed: {done.stderr.strip()}")
