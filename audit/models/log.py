"""The log, its tree, its checkpoints and their cosignatures. Triggers make them append-only."""

import json
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db import models


class Chain(models.Model):
    """The row to lock before appending to a chain that belongs to no table."""

    name = models.CharField(primary_key=True, max_length=40)

    def __str__(self) -> str:
        return self.name


class Entry(models.Model):
    """One entry of the log. ``body`` is the record: other columns repeat parts, for look-up."""

    chain = models.CharField(max_length=40)
    seq = models.PositiveBigIntegerField()
    kind = models.CharField(max_length=40)
    hand = models.PositiveBigIntegerField(null=True)
    hash = models.BinaryField()
    body = models.BinaryField()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(name="entry_place", fields=["chain", "seq"])]
        indexes = [
            models.Index(name="entry_hand", fields=["hand"], condition=models.Q(hand__isnull=False))
        ]

    def __str__(self) -> str:
        return f"{self.chain} #{self.seq}"

    @cached_property
    def content(self) -> dict[str, Any]:
        """The whole body, parsed."""
        parsed: dict[str, Any] = json.loads(bytes(self.body))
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
    """An entry's place in the one order of the whole log, counted from 1 without gaps."""

    position = models.PositiveBigIntegerField(primary_key=True)
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="seal")
    # The hash of its leaf in the tree, and then of each subtree that ends with it.
    nodes = models.BinaryField()

    def __str__(self) -> str:
        return f"position {self.position}"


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
