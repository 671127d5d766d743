"""Making and restoring a backup: a folder of the database, the keys and the checkpoints."""

import json
import shutil
from pathlib import Path

from django.conf import settings
from django.db import connection

from audit.log import checkpoint_files

from ..embedded.clients import run_client
from ..embedded.data_dir import DataDir
from ..embedded.programs import find_client
from ..errors import Failure
from . import archive_copies
from .connecting import libpq_parameters

DUMP = "database.dump"
KEYS = "keys.json"
CHECKPOINTS = "checkpoints"


def back_up(folder: Path, keys: dict[str, str], *, with_archives: bool = True) -> None:
    """Write a backup to a new folder.

    It can run during play. The checkpoints are copied first, so that the dump has them all.
    """
    if folder.exists():
        raise Failure(f"{folder} exists. Name a new folder.")
    draft = folder.with_name(f"{folder.name}.new")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700, parents=True)
    if Path(settings.CHECKPOINT_DIR).exists():
        _copy_checkpoints(Path(settings.CHECKPOINT_DIR), draft / CHECKPOINTS)
    _run("pg_dump", "--format=custom", "--exclude-table=pgmq.[qa]_*", f"--file={draft / DUMP}")
    if with_archives:
        archive_copies.copy_to(draft)
    DataDir(draft).write_secret(KEYS, json.dumps(keys, indent=2))
    checkpoint_files.flush(draft)
    draft.rename(folder)
    checkpoint_files.flush(folder.parent)


def read_keys(folder: Path) -> dict[str, str]:
    """Return a backup's keys, or none if they are stored apart. Fail if it is not a backup."""
    if not (folder / DUMP).is_file():
        raise Failure(f"{folder} is not a backup: it has no {DUMP}.")
    return DataDir(folder).read_keys()


def restore(folder: Path) -> None:
    """Fill an empty database from a backup.

    Checkpoints that are here already stay: they are what shows whether anything was lost.
    """
    if connection.introspection.table_names():
        raise Failure("The database is not empty, and a restore overwrites nothing.")
    archive_copies.copy_from(folder)
    options = ("--no-owner", "--no-privileges", "--single-transaction", "--exit-on-error")
    _run("pg_restore", *options, str(folder / DUMP))
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM pgmq.meta; ANALYZE")  # The broker makes its queues anew.
    discard_shuffle_secrets()
    try:
        if (folder / CHECKPOINTS).exists() and not checkpoint_files.files():
            _copy_checkpoints(folder / CHECKPOINTS, Path(settings.CHECKPOINT_DIR))
    except OSError as error:
        cause = checkpoint_files.cause_of(error)
        raise Failure(f"The database is restored, but not its checkpoints. {cause}.") from None


def _copy_checkpoints(source: Path, target: Path) -> None:
    """Copy a folder of checkpoints, each file whole or not at all, and none that is a draft."""
    target.mkdir(parents=True, exist_ok=True)
    for path in sorted(source.iterdir()):
        if path.suffix == checkpoint_files.DRAFT_SUFFIX:
            continue
        if path.is_dir():
            _copy_checkpoints(path, target / path.name)
        else:
            checkpoint_files.write_whole(target / path.name, path.read_bytes())


def discard_shuffle_secrets() -> None:
    """Make every table commit afresh, as a hand since the backup may have used its secret.

    The database has yet to be migrated, so it may be from before tables kept one.
    """
    with connection.cursor() as cursor:
        columns = connection.introspection.get_table_description(cursor, "tables_table")
        if any(column.name == "next_secret" for column in columns):
            cursor.execute("UPDATE tables_table SET next_secret = NULL")


def _run(program: str, *arguments: str) -> None:
    """Run one of PostgreSQL's client programs against Django's database."""
    major, _ = connection.get_database_version()
    run_client(find_client(program, major), libpq_parameters(connection.settings_dict), *arguments)
