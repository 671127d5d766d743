"""Moving the private database to another major version of PostgreSQL, by dump and restore."""

import shutil
from pathlib import Path

import psycopg
from psycopg.conninfo import make_conninfo

from ..errors import Failure
from .clients import run_client
from .data_dir import DataDir
from .postgres import Postgres
from .programs import find_client


def upgrade(data: DataDir, major: int) -> Path:
    """Copy the database to a cluster of version ``major``, and return where the old one is kept.

    The caller holds the service's lock. The old cluster is moved only once the copy is whole.
    """
    kept = data.path / f"postgres.{data.major_version()}"
    if kept.exists():
        raise Failure(f"{kept} is in the way of the present files. Move it elsewhere.")
    draft = DataDir(data.path / "upgrade")
    for leftover in (draft.path, data.upgraded_cluster):
        shutil.rmtree(leftover, ignore_errors=True)
    draft.path.mkdir(mode=0o700)
    try:
        _copy(data, draft, major)
        draft.cluster.rename(data.upgraded_cluster)
    finally:
        shutil.rmtree(draft.path)
    data.cluster.rename(kept)
    finish_upgrade(data)
    return kept


def finish_upgrade(data: DataDir) -> bool:
    """Put the copy in place if the old cluster has made way for it, and say whether it had."""
    if data.cluster.exists() or not data.upgraded_cluster.exists():
        return False
    data.upgraded_cluster.rename(data.cluster)
    return True


def _copy(old: DataDir, new: DataDir, major: int) -> None:
    # PostgreSQL's manual advises the later version's pg_dump for this.
    pg_dump, pg_restore = find_client("pg_dump", major), find_client("pg_restore", major)
    dump = new.path / "database.dump"
    with Postgres(old).running(), Postgres(new, major=major).running():
        run_client(pg_dump, _address(old), "--format=custom", f"--file={dump}")
        run_client(pg_restore, _address(new), "--single-transaction", str(dump))
        with psycopg.connect(make_conninfo(**_address(new)), autocommit=True) as connection:
            connection.execute("ANALYZE")


def _address(data: DataDir) -> dict[str, str]:
    name = data.DATABASE
    return {"host": str(data.socket_dir), "port": "5432", "user": name, "dbname": name}
