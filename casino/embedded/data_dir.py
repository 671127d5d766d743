"""The data directory: the database's files, and the keys that are kept outside the database."""

import fcntl
import hashlib
import json
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..errors import Failure

VARIABLE = "CASINO_DATA_DIR"
KEYS = ("secret", "card", "pin", "signing")


def new_key() -> str:
    return secrets.token_urlsafe(48)


@dataclass(frozen=True)
class DataDir:
    """The directory in which one installation keeps its files."""

    path: Path

    DATABASE = "casino"

    @classmethod
    def from_environment(cls) -> "DataDir":
        """Return the directory that CASINO_DATA_DIR names, or else the default one."""
        return cls(Path(os.environ.get(VARIABLE) or "~/.local/share/casino").expanduser().resolve())

    @property
    def cluster(self) -> Path:
        """The directory of PostgreSQL's own files."""
        return self.path / "postgres"

    @property
    def upgraded_cluster(self) -> Path:
        """Where a whole copy for a later PostgreSQL waits to take the cluster's place."""
        return self.path / "postgres.upgraded"

    def major_version(self) -> int:
        """Return the major version of the PostgreSQL that made the cluster."""
        return int((self.cluster / "PG_VERSION").read_text())

    @property
    def socket_dir(self) -> Path:
        """The directory of PostgreSQL's socket.

        It is not inside the data directory, as a socket's path may have only about 100 bytes.
        """
        digest = hashlib.sha256(bytes(self.path)).hexdigest()[:16]
        return Path(f"/tmp/casino-{digest}")  # noqa: S108  (Its owner is checked before use.)

    def create(self, keys: dict[str, str] | None = None) -> None:
        """Make the directory and its keys, unless they exist."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self.lock("keys"):
                if not self.read_keys():
                    keys = keys or {name: new_key() for name in KEYS}
                    self.write_secret("keys.json", json.dumps(keys, indent=2))
        except OSError as error:
            raise Failure(
                f"Cannot use {self.path} as the data directory: {error.strerror}."
            ) from None

    def read_keys(self) -> dict[str, str]:
        """Return the keys in ``keys.json``, or none if there is no such file."""
        try:
            keys: dict[str, str] = json.loads((self.path / "keys.json").read_text())
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (OSError, ValueError) as error:
            raise Failure(f"Cannot read {self.path / 'keys.json'}: {error}") from None
        return keys

    def write_secret(self, name: str, text: str) -> None:
        """Write a file that only its owner can read: all of it, or nothing."""
        draft = self.path / f"{name}.new"
        draft.touch(mode=0o600)
        with draft.open("w") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.path / name)

    @contextmanager
    def lock(self, name: str, *, wait: bool = True) -> Iterator[bool]:
        """Hold a lock that dies with its process, and yield whether it was taken."""
        with (self.path / f"{name}.lock").open("w") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
                free = True
            except BlockingIOError:
                free = False
            yield free
