"""What the sealer copies from the log, so that it can be searched. All of it is append-only."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Index, Q

from .log import Seal


class HandRecord(models.Model):
    """A finished hand, keyed by the position of the entry that closed it."""

    position = models.PositiveBigIntegerField(primary_key=True)
    hand = models.PositiveBigIntegerField(unique=True)
    table = models.PositiveBigIntegerField()
    game = models.CharField(max_length=20)
    status = models.CharField(max_length=16)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField()
    day = models.DateField()
    dealer = models.PositiveBigIntegerField(null=True)
    shift = models.PositiveBigIntegerField(null=True)
    pot = models.BigIntegerField()
    wagered = models.BigIntegerField()
    bank = models.BigIntegerField()
    rake = models.BigIntegerField()
    pay_table = models.PositiveBigIntegerField(null=True)
    max_payout = models.BigIntegerField(null=True)
    call_antes = models.PositiveSmallIntegerField(null=True)  # If the hand's terms name it.
    irregularities = ArrayField(models.CharField(max_length=16))
    timeouts = models.PositiveSmallIntegerField()
    # How much of the play the table entered: "full", or only its "results" or its "seats".
    tracking = models.CharField(max_length=8, default="full", db_default="full")
    # If there is one, the hand's amounts are that tournament's chips, and not money.
    tournament = models.PositiveBigIntegerField(null=True)

    class Meta:
        # Each ends with the position, so that a filter's first page is the start of one index.
        indexes = [
            *(
                Index(name=f"ledger_{name}", fields=[name, "position"])
                for name in ("table", "game", "status", "dealer", "day", "ended_at", "pot")
            ),
            Index(
                name="ledger_tracking",
                fields=["tracking", "position"],
                condition=~Q(tracking="full"),
            ),
            Index(
                name="ledger_tournament",
                fields=["tournament", "position"],
                condition=Q(tournament__isnull=False),
            ),
            Index(name="ledger_timeouts", fields=["position"], condition=Q(timeouts__gt=0)),
            Index(name="ledger_irregular", fields=["position"], condition=~Q(irregularities=[])),
        ]

    def __str__(self) -> str:
        return f"hand {self.hand}"


class HandSeat(models.Model):
    """One seat's result in a finished hand."""

    record = models.ForeignKey(HandRecord, models.PROTECT, related_name="seats")
    seat = models.PositiveSmallIntegerField()
    player = models.PositiveBigIntegerField(null=True)
    stack = models.BigIntegerField()
    wager = models.BigIntegerField()  # The ante against the bank, or all that went into a pot.
    net = models.BigIntegerField()
    paid = models.BigIntegerField()  # Its share of the rake, and any time charge.
    outcome = models.CharField(max_length=4)
    hand_class = models.CharField(max_length=24, blank=True)
    account = models.CharField(max_length=40, blank=True, db_default="")  # That of its stack.
    side_stakes = models.JSONField(null=True)  # On side bets at fixed odds, by name, if on any.

    class Meta:
        ordering = ["seat"]
        indexes = [
            Index(name="ledger_player", fields=["player", "record"]),
            # Without the record, as PostgreSQL stores a key that many rows share only once.
            Index(name="ledger_seat", fields=["seat"]),
            Index(
                name="ledger_hand_class",
                fields=["hand_class", "record"],
                condition=~Q(hand_class=""),
            ),
        ]

    def __str__(self) -> str:
        return f"seat {self.seat} at position {self.record_id}"


class LogIndex(models.Model):
    """The searchable columns of an entry that is not part of the play of a hand."""

    seal = models.OneToOneField(Seal, models.PROTECT, primary_key=True, related_name="index")
    at = models.DateTimeField()
    chain = models.CharField(max_length=40)
    kind = models.CharField(max_length=40)
    staff = models.PositiveBigIntegerField(null=True)  # Who acted.
    about = models.PositiveBigIntegerField(null=True)  # The member of staff that it concerns.
    player = models.PositiveBigIntegerField(null=True)

    class Meta:
        indexes = [
            Index(name=f"log_{name}", fields=[name, "seal"])
            for name in ("at", "chain", "kind", "staff", "about", "player")
        ]

    def __str__(self) -> str:
        return f"{self.kind} at position {self.seal_id}"
