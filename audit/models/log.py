"""The log, its tree, its checkpoints and their cosignatures. Triggers make them append-only."""

import hashlib
import json
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db import models

from ..db import packing

# Enough to show at once that a row was altered. The proof is in the chains and the tree.
SHORT_HASH_BYTES = 4


class Chain(models.Model):
    """The row to lock before appending to a chain that belongs to no table."""

    name = models.CharField(primary_key=True, max_length=40)

    def __str__(self) -> str:
        return self.name


class Entry(models.Model):
    """One entry of the log. ``body`` is the record: the columns repeat parts, for look-up.

    The play of a hand is stored packed, with only the start of its hash. SQL cannot read it.
    """

    chain = models.CharField(max_length=40)
    seq = models.PositiveBigIntegerField()
    kind = models.CharField(max_length=40)
    hand = models.PositiveBigIntegerField(null=True)
    stored_hash = models.BinaryField(db_column="hash")
    stored_body = models.BinaryField(db_column="body")

    archived_at: int | None = None  # Its position, if it was read from an archive.

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(name="entry_place", fields=["chain", "seq"])]
        indexes = [
            models.Index(name="entry_hand", fields=["hand"], condition=models.Q(hand__isnull=False))
        ]

    def __str__(self) -> str:
        return f"{self.chain} #{self.seq}"

    @property
    def body(self) -> bytes:
        """The entry's bytes, as they were hashed."""
        return self._unpacked

    @body.setter
    def body(self, body: bytes) -> None:
        self.stored_body = self._unpacked = body

    @cached_property
    def _unpacked(self) -> bytes:
        filed = packing.Filed(self.seq, self.kind, self.hand)
        return packing.unpack(bytes(self.stored_body), filed)

    @property
    def hash(self) -> bytes:
        """The hash that the entry was written with, or as much as is known if it was altered."""
        stored = bytes(self.stored_hash)
        if len(stored) != SHORT_HASH_BYTES:
            return stored
        whole = hashlib.sha256(self.body).digest()
        return whole if whole.startswith(stored) else stored

    @hash.setter  # noqa: A003
    def hash(self, digest: bytes) -> None:
        self.stored_hash = digest

    @cached_property
    def content(self) -> dict[str, Any]:
        """The whole body, parsed."""
        parsed: dict[str, Any] = json.loads(self.body)
        return parsed

    @property
    def data(self) -> dict[str, Any]:
        """The part of the body that depends on the entry's kind."""
        data: dict[str, Any] = self.content["data"]
        return data

    @property
    def time(self) -> datetime:
        return datetime.fromisoformat(self.content["time"])


class Unsealed(models.Model):
    """An entry that waits for the sealer. A trigger adds the row."""

    entry = models.OneToOneField(Entry, models.DO_NOTHING, primary_key=True, db_constraint=False)

    def __str__(self) -> str:
        return f"unsealed entry {self.entry_id}"


class Seal(models.Model):
    """The places of some entries in the one order of the whole log, counted from 1 without gaps.

    ``position`` and ``entry`` are those of the last of a ``run`` of entries whose ids follow one
    another. Only the play of hands is ever inside a run: any other entry is the last of its own.
    """

    LONGEST_RUN = 16  # And a run ends at every multiple of this.

    position = models.PositiveBigIntegerField(primary_key=True)
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="seal")
    # The hash of each subtree of sixteen entries or more that ends here, smallest first. A seal
    # with no ``leaves`` is from an earlier release, and begins with its leaf and the smaller ones.
    nodes = models.BinaryField()
    run = models.PositiveSmallIntegerField(db_default=1)
    # The start of each entry's leaf hash, which shows at once which of them has been altered.
    leaves = models.BinaryField(db_default=b"")
    # In the last seal of a batch, the smaller subtrees on the tree's right edge, largest first.
    # The next batch grows from these, so an entry that is altered meanwhile spoils no later hash.
    edge = models.BinaryField(db_default=b"")

    def __str__(self) -> str:
        return f"position {self.position}"

    @property
    def places(self) -> dict[int, int]:
        """The id of the entry at each position of the run, in order."""
        steps = reversed(range(min(self.run, self.LONGEST_RUN)))
        return {self.position - back: self.entry_id - back for back in steps}

    def matches(self, position: int, leaf: bytes) -> bool:
        """Say whether this leaf hash is the one that was sealed at a position of the run."""
        if not self.leaves:
            return bytes(self.nodes).startswith(leaf)
        start = (self.run - 1 - (self.position - position)) * SHORT_HASH_BYTES
        return bytes(self.leaves)[start : start + SHORT_HASH_BYTES] == leaf[:SHORT_HASH_BYTES]


class SignedCheckpoint(models.Model):
    """The database's copy of a signed note of the tree's size and root."""

    size = models.PositiveBigIntegerField(primary_key=True)
    note = models.TextField()
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"checkpoint {self.size}"


class Cosignature(models.Model):
    """A checkpoint as one witness cosigned it. The note is the evidence, and the rest an index."""

    witness = models.TextField()  # Its public key.
    size = models.PositiveBigIntegerField()
    note = models.TextField()
    at = models.DateTimeField()  # By the witness's clock.

    class Meta:
        indexes = [models.Index(name="cosignature_place", fields=["witness", "size", "id"])]

    def __str__(self) -> str:
        return f"cosignature of checkpoint {self.size}"


class Alarm(models.Model):
    """Something wrong with the record, which the console shows until it is put right."""

    name = models.CharField(primary_key=True, max_length=20)
    text = models.TextField()

    def __str__(self) -> str:
        return self.text
