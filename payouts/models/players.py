"""Players, who they are, and what protects them."""

from anyascii import anyascii
from django.db import models

from audit.models import Watched


def fold(text: str) -> str:
    """Return text as it is compared in a search: without case, accents or extra spaces."""
    return " ".join(anyascii(text).lower().split())


class Player(Watched):
    """A registered player, who signs in with a card and a PIN."""

    name = models.CharField(max_length=100)
    search_name = models.TextField(default="", db_default="")  # The name, folded.
    card = models.CharField(max_length=32, unique=True)
    pin_hash = models.CharField(max_length=200)  # Empty until an imported player has a PIN.
    wrong_pins = models.PositiveSmallIntegerField(default=0)
    # So that a retried request with a wrong PIN is counted once.
    last_wrong_attempt = models.BinaryField(default=b"")
    excluded_until = models.DateTimeField(null=True)
    barred_until = models.DateTimeField(null=True)
    bar_reason = models.CharField(max_length=300, blank=True, db_default="")
    loss_limit = models.BigIntegerField(null=True)
    # A limit that is raised or lifted becomes this, but only from that gaming day.
    next_loss_limit = models.BigIntegerField(null=True)
    next_limit_from = models.DateField(null=True)
    closed_at = models.DateTimeField(null=True)
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, related_name="duplicates")
    erased_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"player {self.pk}"


class PlayerDetails(Watched):
    """Who a player is. None of it is in the log, so it can be erased."""

    player = models.OneToOneField(Player, models.PROTECT, primary_key=True, related_name="details")
    birth_date = models.DateField(null=True)
    document = models.CharField(max_length=60, blank=True)  # An identity document's number.
    document_kind = models.CharField(max_length=60, blank=True)
    phone = models.CharField(max_length=30, blank=True)
    email = models.CharField(max_length=254, blank=True)
    address = models.CharField(max_length=300, blank=True)
    other_id = models.CharField(max_length=64, blank=True)  # In the room's other system.

    class Meta:
        verbose_name_plural = "player details"
        constraints = [
            models.UniqueConstraint(
                name="one_player_an_id", fields=["other_id"], condition=~models.Q(other_id="")
            )
        ]

    def __str__(self) -> str:
        return f"details of player {self.pk}"


class PlayerMark(Watched):
    """A keyed hash of something that a player has been known by, such as a document.

    It recognises the same person again, and gives nothing away. So it can outlast an erasure.
    """

    player = models.ForeignKey(Player, models.PROTECT, related_name="marks", db_index=False)
    mark = models.BinaryField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="each_mark_once", fields=["player", "mark"])]

    def __str__(self) -> str:
        return f"mark of player {self.player_id}"


class IdentityCheck(Watched):
    """What somebody said or showed of who they are. The log has only its number."""

    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    guest = models.CharField(max_length=100, blank=True)  # A name, or a description.
    document = models.CharField(max_length=60, blank=True)
    staff = models.PositiveBigIntegerField(null=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"identity check {self.pk}"


class CashTotal(Watched):
    """The cash that a player has handed over, and been handed, in one gaming day."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    day = models.DateField(db_index=True)
    cash_in = models.BigIntegerField(default=0)
    cash_out = models.BigIntegerField(default=0)
    flagged = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_total_a_day", fields=["player", "day"])]

    def __str__(self) -> str:
        return f"player {self.player_id} on {self.day}"
