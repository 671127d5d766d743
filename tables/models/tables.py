"""A table. It is one row, so that one lock covers it; its columns are grouped here by subject."""

from django.conf import settings
from django.db import models

from audit.models import Watched
from payouts.models import Jackpot, PayTable


class TableSetup(models.Model):
    """What a supervisor chooses: the games, the seats, the money and the clocks."""

    class Kind(models.TextChoices):
        ELECTRONIC = "electronic"
        LIVE = "live"

    class Mix(models.TextChoices):
        ROTATION = "rotation"
        CHOICE = "choice"  # The button's.

    class Tracking(models.TextChoices):
        """How much of a live table's play the dealer enters."""

        SEATS = "seats"
        RESULTS = "results"
        FULL = "full"

    name = models.CharField(max_length=60, unique=True)
    tracking = models.CharField(
        max_length=8, choices=Tracking, default=Tracking.FULL, db_default=Tracking.FULL
    )
    kind = models.CharField(max_length=12, choices=Kind)
    # Each game that the table plays, with its stakes and house options.
    games = models.JSONField()
    mix = models.CharField(max_length=12, choices=Mix, default=Mix.ROTATION)
    hands_per_game = models.PositiveSmallIntegerField(null=True, blank=True)
    seat_count = models.PositiveSmallIntegerField()
    pay_table = models.ForeignKey(PayTable, models.PROTECT, null=True, blank=True)
    jackpot = models.ForeignKey(
        Jackpot, models.PROTECT, null=True, blank=True, related_name="tables"
    )
    time_charge = models.BigIntegerField(null=True, blank=True)
    time_charge_minutes = models.PositiveSmallIntegerField(default=30)
    min_buy_in = models.BigIntegerField()
    max_buy_in = models.BigIntegerField(null=True, blank=True)
    clock_seconds = models.PositiveIntegerField(default=30)
    time_bank_seconds = models.PositiveIntegerField(default=60)
    pause_seconds = models.PositiveIntegerField(default=4)
    abandon_seconds = models.PositiveIntegerField(default=600)
    # The names of the settings that nobody typed. Null if an earlier release set the table up.
    derived = models.JSONField(null=True, blank=True)
    # A rated table's stated edge, in hundredths of a percent, and its pace. Null at any other.
    edge = models.PositiveSmallIntegerField(null=True, blank=True)
    rounds_per_hour = models.PositiveSmallIntegerField(null=True, blank=True)
    # A copy of its fund's drop, so that a deal looks nothing up. Null if it takes none.
    promotional_drop = models.JSONField(null=True, blank=True)
    # The tournament that opened it, and what that wants of it. Both are null in a cash game.
    tournament = models.PositiveBigIntegerField(null=True, blank=True, db_index=True)
    steering = models.JSONField(null=True, blank=True)

    class Meta:
        abstract = True

    @property
    def is_live(self) -> bool:
        return self.kind == self.Kind.LIVE

    @property
    def is_followed(self) -> bool:
        """Whether the engine follows each hand, move by move."""
        return self.tracking == self.Tracking.FULL

    @property
    def is_rated(self) -> bool:
        """Whether the table has a game that the engine does not deal. ``game`` is then its name."""
        return self.edge is not None


class CurrentGame(models.Model):
    """Which of the table's games is being played now, and when that changes."""

    game = models.CharField(max_length=20)
    stakes = models.JSONField(default=dict, blank=True)
    house = models.JSONField(default=dict, blank=True)
    hands_of_game = models.PositiveIntegerField(default=0)
    choice_due = models.BooleanField(default=False)  # The button chooses the next hand's game.
    chooser = models.PositiveSmallIntegerField(null=True, blank=True)  # Has a turn to choose in.

    class Meta:
        abstract = True


class FloorControl(models.Model):
    """Whether the table is open, who deals at it, and whether it waits for a supervisor."""

    class Status(models.TextChoices):
        OPEN = "open"
        PAUSED = "paused"
        CLOSING = "closing"  # Closes when the hand in play ends.
        CLOSED = "closed"

    status = models.CharField(max_length=12, choices=Status, default=Status.CLOSED)
    # Why the floor was called. Until a supervisor answers, the table and its clocks stand still.
    floor_call = models.CharField(max_length=300, blank=True)
    floor_caller = models.PositiveBigIntegerField(null=True, blank=True)  # If it was staff.
    # The request for a second signature that the floor call waits for, if it waits for one.
    floor_request = models.PositiveBigIntegerField(null=True, blank=True)
    # The request to allow this set-up, until it is signed. Meanwhile no hand is dealt.
    setup_request = models.PositiveBigIntegerField(null=True, blank=True)
    dealer = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    shift = models.PositiveBigIntegerField(null=True, blank=True)  # The one that is open.

    class Meta:
        abstract = True


class BetweenHands(models.Model):
    """What one hand leaves for the next."""

    # Of the last hand that settled. A void hand moves neither these nor ``next_button``.
    positions = models.JSONField(null=True, blank=True)
    next_button = models.PositiveSmallIntegerField(null=True, blank=True)
    last_hand = models.PositiveBigIntegerField(null=True, blank=True)
    replaces = models.PositiveBigIntegerField(null=True, blank=True)  # A void hand, to be redealt.
    carryover = models.JSONField(default=dict, blank=True)
    # Those dealt into the hand that carried a pot. Empty unless one is being carried.
    carried_by = models.JSONField(default=list, blank=True)
    # Who won the whole of the last pot: their seat's account, how many running, and if it kills.
    streak = models.JSONField(null=True, blank=True)
    bomb_requested = models.BooleanField(default=False, db_default=False)
    # Null until a bomb pot has been dealt or declined, or a hand has counted towards one.
    hands_since_bomb = models.PositiveIntegerField(null=True, blank=True)
    jackpot_fraction = models.PositiveSmallIntegerField(default=0)  # Of a chip, owed to the meter.
    # The last hand with a hit or a near miss, so that kiosks need not ask after every hand.
    promotion_hand = models.PositiveBigIntegerField(null=True, blank=True)
    # The next hand's shuffle: the commitment to its secret, and the randomness that seats added.
    next_shuffle = models.JSONField(null=True, blank=True)
    next_secret = models.BinaryField(null=True)  # Encrypted.

    class Meta:
        abstract = True


class HandAndClocks(models.Model):
    """The hand in play, the turns that are open, and what falls due next."""

    hand = models.PositiveBigIntegerField(null=True, blank=True)
    hand_state = models.BinaryField(null=True)  # Encrypted.
    taking_antes = models.BooleanField(default=False)
    question = models.JSONField(null=True, blank=True)  # What players are being asked to agree to.
    turns = models.JSONField(default=list, blank=True)
    # Where hands are not followed: the notes on the one being dealt, and a clock called on a seat.
    unfollowed = models.JSONField(null=True, blank=True)
    called_clock = models.JSONField(null=True, blank=True)
    next_deal_at = models.DateTimeField(null=True, blank=True)
    # The first moment at which the table has something to do by itself. An index on it would cost
    # every action more than it saved the one scan a second.
    deadline = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True


class Counters(models.Model):
    """The numbers that only grow, and the head of the table's chain in the log."""

    serial = models.PositiveBigIntegerField(default=0)  # Numbers turns and sittings.
    version = models.PositiveBigIntegerField(default=0)
    last_entry = models.PositiveBigIntegerField(default=0)
    last_hash = models.BinaryField(default=bytes(32))

    class Meta:
        abstract = True


class Table(TableSetup, CurrentGame, FloorControl, BetweenHands, HandAndClocks, Counters, Watched):
    """A table's set-up and its present state. Its row is the lock for all that happens at it."""

    def __str__(self) -> str:
        return self.name
