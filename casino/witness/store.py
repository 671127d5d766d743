"""All that a witness keeps, in one SQLite file: its key, its logs, and what it last cosigned.

The key is in the same file as the memory, because a witness that kept its key and forgot what it
had cosigned would cosign a rewritten log.
"""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from audit.log.proof.cosigning import Cosigner
from audit.log.proof.notes import Checkpoint, PublicKey

from ..errors import Failure

FILE = "witness.sqlite3"
_SCHEMA = (
    "CREATE TABLE witness (name TEXT NOT NULL, seed BLOB NOT NULL)",
    "CREATE TABLE log_key (key TEXT PRIMARY KEY, origin TEXT NOT NULL)",
    """CREATE TABLE log (
        origin TEXT PRIMARY KEY, first_at INTEGER, size TEXT, root BLOB, note TEXT, at INTEGER,
        refused_note TEXT, refused_at INTEGER
    )""",
    "PRAGMA user_version = 1",
)


@dataclass(frozen=True)
class Log:
    """What the witness knows of one log. Times are in seconds since 1970."""

    origin: str
    keys: list[PublicKey]
    first_at: int | None
    latest: Checkpoint | None  # With the witness's cosignature.
    at: int | None
    refused_note: str | None  # The last that the log signed, and did not prove consistent.
    refused_at: int | None


class Store:
    """The witness's file, inside one transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run = connection.execute

    def is_empty(self) -> bool:
        return not self._run("PRAGMA user_version").fetchone()[0]

    def set_up(self, name: str) -> None:
        """Make the tables, and the witness's key."""
        for statement in _SCHEMA:
            self._run(statement)
        self._run("INSERT INTO witness VALUES (?, ?)", [name, secrets.token_bytes(32)])

    def cosigner(self) -> Cosigner:
        return Cosigner(*self._run("SELECT name, seed FROM witness").fetchone())

    def origins(self) -> list[str]:
        """Return the name of each log that is followed, or ever was."""
        return [origin for (origin,) in self._run("SELECT origin FROM log ORDER BY origin")]

    def log(self, origin: str) -> Log | None:
        row = self._run("SELECT * FROM log WHERE origin = ?", [origin]).fetchone()
        if row is None:
            return None
        keys = self._run("SELECT key FROM log_key WHERE origin = ? ORDER BY rowid", [origin])
        return Log(
            origin=origin,
            keys=[PublicKey.parse(key) for (key,) in keys],
            first_at=row["first_at"],
            latest=Checkpoint(int(row["size"]), row["root"], row["note"]) if row["note"] else None,
            at=row["at"],
            refused_note=row["refused_note"],
            refused_at=row["refused_at"],
        )

    def add_key(self, key: PublicKey) -> None:
        """Trust a key for the log whose name it bears."""
        self._run("INSERT OR IGNORE INTO log (origin) VALUES (?)", [key.name])
        self._run("INSERT OR IGNORE INTO log_key VALUES (?, ?)", [str(key), key.name])

    def drop_key(self, key: PublicKey) -> bool:
        """Stop trusting a key, and say whether it was trusted. What was cosigned is remembered."""
        return bool(self._run("DELETE FROM log_key WHERE key = ?", [str(key)]).rowcount)

    def note_cosigned(self, checkpoint: Checkpoint, at: int) -> None:
        # The size is stored as text, as SQLite's integers stop one bit short of a checkpoint's.
        self._run(
            "UPDATE log SET first_at = coalesce(first_at, ?), at = ?, size = ?, root = ?, note = ?"
            " WHERE origin = ?",
            [at, at, str(checkpoint.size), checkpoint.root, checkpoint.note, checkpoint.origin],
        )

    def note_refused(self, checkpoint: Checkpoint, at: int) -> None:
        self._run(
            "UPDATE log SET refused_note = ?, refused_at = ? WHERE origin = ?",
            [checkpoint.note, at, checkpoint.origin],
        )


def create(folder: Path, name: str) -> None:
    """Make a witness with a new key, in a file that only its owner can read."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        os.close(os.open(folder / FILE, os.O_CREAT | os.O_WRONLY, 0o600))
    except OSError as error:
        raise Failure(f"Cannot keep a witness in {folder}: {error.strerror}.") from None
    with _transaction(folder) as store:
        if not store.is_empty():
            raise Failure(f"{folder} has a witness already. For a second, name another folder.")
        store.set_up(name)


@contextmanager
def opened(folder: Path) -> Iterator[Store]:
    """Open a witness, shutting out every other thread and process. Changes commit at the end."""
    missing = f"There is no witness in {folder}. Give --data-dir, or run `casino witness init`."
    if not os.path.exists(folder / FILE):  # noqa: PTH110  (Path.exists can raise.)
        raise Failure(missing)
    with _transaction(folder) as store:
        if store.is_empty():
            raise Failure(missing)
        yield store


@contextmanager
def _transaction(folder: Path) -> Iterator[Store]:
    address = f"{(folder / FILE).absolute().as_uri()}?mode=rw"
    try:
        with closing(sqlite3.connect(address, uri=True, isolation_level=None)) as connection:
            connection.row_factory = sqlite3.Row
            connection.execute("PRAGMA synchronous = EXTRA")  # A commit outlasts a power cut.
            connection.execute("BEGIN IMMEDIATE")
            yield Store(connection)
            connection.execute("COMMIT")
    except sqlite3.Error as error:
        raise Failure(f"Cannot use {folder / FILE}: {error}.") from None
