"""Staff, the log and its order, the hand ledger, and receipts.

Triggers make ``Entry``, ``Seal``, ``HandRecord`` and ``HandSeat`` append-only.
"""

import json
from functools import cached_property
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models

from .actors import STAFF, Actor, Role


class Staff(AbstractUser):
    """One person has one role, so that nobody can countersign their own work."""

    role = models.CharField(max_length=16, choices=[(role.value, role.title()) for role in STAFF])
    badge = models.CharField(max_length=32, null=True, blank=True, unique=True)
    pin_hash = models.CharField(max_length=200, blank=True)
    wrong_pins = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "staff"
        constraints = [
            models.CheckConstraint(
                name="staff_has_a_role", condition=models.Q(role__in=[r.value for r in STAFF])
            )
        ]

    @property
    def actor(self) -> Actor:
        return Actor(Role(self.role), staff=self.pk)


class StaffToken(models.Model):
    staff = models.ForeignKey(Staff, models.CASCADE, related_name="tokens")
    hash = models.BinaryField(unique=True)
    # The sign-in that issued it. Repeating that sign-in replaces this token.
    attempt = models.BinaryField(unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"token of staff {self.staff_id}"


class Chain(models.Model):
    """The row to lock before appending to a chain that belongs to no table."""

    name = models.CharField(primary_key=True, max_length=40)

    def __str__(self) -> str:
        return self.name


class Entry(models.Model):
    """``body`` is the record. The other columns repeat parts of it, for look-up."""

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
        parsed: dict[str, Any] = json.loads(bytes(self.body))
        return parsed

    @property
    def data(self) -> dict[str, Any]:
        data: dict[str, Any] = self.content["data"]
        return data


class Unsealed(models.Model):
    """An entry that waits for the sealer. A trigger adds the row."""

    entry = models.OneToOneField(Entry, models.DO_NOTHING, primary_key=True, db_constraint=False)

    def __str__(self) -> str:
        return f"unsealed entry {self.entry_id}"


class Seal(models.Model):
    """An entry's place in the one order of the whole log, counted from 1 without gaps."""

    position = models.PositiveBigIntegerField(primary_key=True)
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="seal")
    hash = models.BinaryField()

    def __str__(self) -> str:
        return f"position {self.position}"


class HandRecord(models.Model):
    """A finished hand, as the sealer copies it from its closing entry."""

    position = models.PositiveBigIntegerField(primary_key=True)
    hand = models.PositiveBigIntegerField(unique=True)
    table = models.PositiveBigIntegerField()
    game = models.CharField(max_length=20)
    status = models.CharField(max_length=16)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField()
    dealer = models.PositiveBigIntegerField(null=True)
    pot = models.BigIntegerField()

    class Meta:
        indexes = [models.Index(name="ledger_table", fields=["table", "position"])]

    def __str__(self) -> str:
        return f"hand {self.hand}"


class HandSeat(models.Model):
    record = models.ForeignKey(HandRecord, models.PROTECT, related_name="seats")
    seat = models.PositiveSmallIntegerField()
    player = models.PositiveBigIntegerField(null=True)
    stack = models.BigIntegerField()
    net = models.BigIntegerField()
    hand_class = models.CharField(max_length=24, blank=True)

    class Meta:
        ordering = ["seat"]
        indexes = [models.Index(name="ledger_player", fields=["player", "record"])]

    def __str__(self) -> str:
        return f"seat {self.seat} at position {self.record_id}"


class Receipt(models.Model):
    """The first answer to a command. It is outside the record, and expires."""

    caller = models.CharField(max_length=40)
    key = models.CharField(max_length=200)
    fingerprint = models.BinaryField()
    answer = models.BinaryField()
    created_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="receipt_key", fields=["caller", "key"])]

    def __str__(self) -> str:
        return f"receipt of {self.caller}"
