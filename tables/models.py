"""Tables, seats and devices. The services change them; the log holds their history."""

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models

from payouts.models import Account, Jackpot, PayTable, Player


class Table(models.Model):
    """A table's set-up and its present state. Its row is the lock for all that happens at it."""

    class Kind(models.TextChoices):
        ELECTRONIC = "electronic"
        LIVE = "live"

    class Status(models.TextChoices):
        OPEN = "open"
        PAUSED = "paused"
        CLOSING = "closing"  # Closes when the hand in play ends.
        CLOSED = "closed"

    class Mix(models.TextChoices):
        ROTATION = "rotation"
        CHOICE = "choice"  # The button's.

    name = models.CharField(max_length=60, unique=True)
    kind = models.CharField(max_length=12, choices=Kind)
    # Each game that the table plays, with its stakes and house options.
    games = models.JSONField()
    mix = models.CharField(max_length=12, choices=Mix, default=Mix.ROTATION)
    hands_per_game = models.PositiveSmallIntegerField(null=True, blank=True)
    # These three are of the game that is being played now.
    game = models.CharField(max_length=20)
    stakes = models.JSONField(default=dict, blank=True)
    house = models.JSONField(default=dict, blank=True)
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

    status = models.CharField(max_length=12, choices=Status, default=Status.CLOSED)
    # Why the floor was called. Until a supervisor answers, the table and its clocks stand still.
    floor_call = models.CharField(max_length=300, blank=True)
    floor_caller = models.PositiveBigIntegerField(null=True, blank=True)  # If it was staff.
    dealer = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    shift = models.PositiveBigIntegerField(null=True, blank=True)  # The one that is open.
    # Of the last hand that settled. A void hand moves neither these nor ``next_button``.
    positions = models.JSONField(null=True, blank=True)
    next_button = models.PositiveSmallIntegerField(null=True, blank=True)
    hand = models.PositiveBigIntegerField(null=True, blank=True)
    hand_state = models.BinaryField(null=True)  # Encrypted.
    last_hand = models.PositiveBigIntegerField(null=True, blank=True)
    replaces = models.PositiveBigIntegerField(null=True, blank=True)  # A void hand, to be redealt.
    carryover = models.JSONField(default=dict, blank=True)
    # Those dealt into the hand that carried a pot. Empty unless one is being carried.
    carried_by = models.JSONField(default=list, blank=True)
    jackpot_fraction = models.PositiveSmallIntegerField(default=0)  # Of a chip, owed to the meter.
    hands_of_game = models.PositiveIntegerField(default=0)
    choice_due = models.BooleanField(default=False)
    chooser = models.PositiveSmallIntegerField(null=True, blank=True)  # Has a turn to choose in.
    taking_antes = models.BooleanField(default=False)
    turns = models.JSONField(default=list, blank=True)
    next_deal_at = models.DateTimeField(null=True, blank=True)
    # The first moment at which the table has something to do by itself. An index on it would cost
    # every action more than it saved the one scan a second.
    deadline = models.DateTimeField(null=True, blank=True)
    serial = models.PositiveBigIntegerField(default=0)  # Numbers turns and sittings.
    version = models.PositiveBigIntegerField(default=0)
    # The head of the table's chain.
    last_entry = models.PositiveBigIntegerField(default=0)
    last_hash = models.BinaryField(default=bytes(32))

    def __str__(self) -> str:
        return self.name

    @property
    def is_live(self) -> bool:
        return self.kind == self.Kind.LIVE


class Seat(models.Model):
    """One sitting of a player or a guest. It goes when they leave; its account stays."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")
    account = models.OneToOneField(Account, models.PROTECT, related_name="+")
    sitting_out = models.BooleanField(default=False)
    leaving = models.BooleanField(default=False)
    # Since when the seat has been sitting out or short of chips.
    idle_since = models.DateTimeField(null=True, blank=True)
    owes_small_blind = models.BooleanField(default=False)
    owes_big_blind = models.BooleanField(default=False)
    waits_for_big_blind = models.BooleanField(default=False)
    straddles = models.BooleanField(default=False)  # At the next chance.
    timeouts = models.PositiveSmallIntegerField(default=0)  # Running.
    time_bank_ms = models.PositiveIntegerField()
    # The answer in this betting window: an ante, or 0 for none.
    ante = models.BigIntegerField(null=True, blank=True)
    side_bet = models.BigIntegerField(default=0)  # The stake that was agreed to.
    charged_until = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_sitter_a_seat", fields=["table", "number"]),
            models.UniqueConstraint(name="one_seat_a_player", fields=["table", "player"]),
        ]

    def __str__(self) -> str:
        return f"seat {self.number}"


class Sitting(models.Model):
    """When a player held a seat, and with which account."""

    account = models.OneToOneField(Account, models.PROTECT, primary_key=True, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    began = models.DateTimeField()
    ended = models.DateTimeField(null=True, db_index=True)

    class Meta:
        indexes = [models.Index(name="sitting_player", fields=["player", "ended"])]

    def __str__(self) -> str:
        return self.account_id


class Wait(models.Model):
    """A place on the list for tables of one kind, with the same games and stakes."""

    kind = models.CharField(max_length=12, choices=Table.Kind)
    games = models.JSONField()
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")  # If no other.
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    guest = models.CharField(max_length=40, blank=True)
    joined_at = models.DateTimeField()
    held_at = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")
    held_seat = models.PositiveSmallIntegerField(null=True)
    held_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"number {self.pk}"


class Rotation(models.Model):
    """Each table has the dealer in the same place. Those beyond the last table are on a break."""

    name = models.CharField(max_length=60, unique=True)
    tables = ArrayField(models.PositiveBigIntegerField())
    dealers = ArrayField(models.PositiveBigIntegerField())
    minutes = models.PositiveSmallIntegerField()
    pushed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


class Device(models.Model):
    """A kiosk, or a card-reading shoe. Its code and its token are stored only as hashes."""

    class Kind(models.TextChoices):
        KIOSK = "kiosk"
        SHOE = "shoe"

    name = models.CharField(max_length=60, unique=True)
    kind = models.CharField(max_length=8, choices=Kind)
    table = models.ForeignKey(Table, models.PROTECT, null=True, blank=True, related_name="shoes")
    code_hash = models.BinaryField(unique=True)
    code_expires_at = models.DateTimeField()
    enrolment = models.BinaryField(null=True)  # The attempt that used the code.
    token_hash = models.BinaryField(null=True, unique=True)
    revoked = models.BooleanField(default=False)
    player = models.OneToOneField(Player, models.PROTECT, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return self.name


class Pulse(models.Model):
    """A sign of life from the web processes, or from the clocks."""

    name = models.CharField(primary_key=True, max_length=12)
    last = models.DateTimeField()
    unbroken_since = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Timing(models.Model):
    """One bucket of a histogram."""

    name = models.CharField(max_length=40)
    bucket = models.PositiveSmallIntegerField()
    count = models.PositiveBigIntegerField()
    microseconds = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(name="timing_bucket", fields=["name", "bucket"])]

    def __str__(self) -> str:
        return f"{self.name} {self.bucket}"
