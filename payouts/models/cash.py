"""Cash at the cage: drawers, what passes through them, and what must be reported."""

from django.db import models

from audit.models import Watched

from .books import Posting
from .players import IdentityCheck, Player


class Drawer(Watched):
    """One cashier's cash and chips, from a counted float to a blind count.

    Or else the notes that one kiosk takes, from its first until its box is emptied and counted.
    """

    FIGURES = ("cash", "chips", "cash_variance", "chips_variance")

    class Status(models.TextChoices):
        OPENING = "opening", "Its float waits for a supervisor"
        OPEN = "open", "Open"
        EMPTIED = "emptied", "Emptied, and waits to be counted"
        COUNTED = "counted", "Its count waits for a supervisor"
        RECOUNT = "recount", "To be counted again"
        CLOSED = "closed", "Closed"
        CANCELLED = "cancelled", "Its float was refused"

    cashier = models.PositiveBigIntegerField(null=True, db_index=True)
    kiosk = models.PositiveBigIntegerField(null=True)  # A device, in place of a cashier.
    kiosk_name = models.CharField(max_length=60, blank=True, default="", db_default="")
    emptied_by = models.PositiveBigIntegerField(null=True)
    status = models.CharField(max_length=12, choices=Status)
    opened_at = models.DateTimeField()
    float_cash = models.BigIntegerField()
    # The rest is set as the count is signed. A variance below zero is short.
    closed_at = models.DateTimeField(null=True)
    day = models.DateField(null=True, db_index=True)
    cash = models.BigIntegerField(null=True)
    chips = models.BigIntegerField(null=True)
    cash_variance = models.BigIntegerField(null=True)
    chips_variance = models.BigIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_drawer_a_cashier",
                fields=["cashier"],
                condition=models.Q(status__in=["opening", "open"]),
            ),
            models.UniqueConstraint(
                name="one_drawer_a_kiosk", fields=["kiosk"], condition=models.Q(status="open")
            ),
        ]

    def __str__(self) -> str:
        return f"drawer {self.pk}"


class CageTransaction(models.Model):
    """One dealing at the window. It is append-only, and its receipt has its posting's number."""

    class Proof(models.TextChoices):
        """How the person who took money from an account showed that it was theirs."""

        PIN = "pin", "PIN"
        DOCUMENT = "document", "Identity document"
        SUPERVISOR = "supervisor", "A supervisor's signature"
        NONE = "none", "Not checked"

    posting = models.OneToOneField(
        Posting, models.PROTECT, primary_key=True, related_name="transaction"
    )
    drawer = models.ForeignKey(Drawer, models.PROTECT, related_name="transactions")
    # What came into the drawer. What left it is negative.
    cash = models.BigIntegerField()
    chips = models.BigIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    proof = models.CharField(max_length=12, choices=Proof, blank=True)
    identity = models.ForeignKey(IdentityCheck, models.PROTECT, null=True, related_name="+")
    request = models.PositiveBigIntegerField(null=True, unique=True)  # That a supervisor signed.
    reverses = models.OneToOneField("self", models.PROTECT, null=True, related_name="reversal")

    def __str__(self) -> str:
        return f"receipt {self.pk}"

    @property
    def amount(self) -> int:
        return max(abs(self.cash), abs(self.chips))


class CashNote(Watched):
    """A sum of cash that is large enough to be listed, or that took a total past the threshold."""

    day = models.DateField(db_index=True)
    at = models.DateTimeField()
    staff = models.PositiveBigIntegerField(null=True)
    table = models.PositiveBigIntegerField(null=True)  # Null at the cage.
    kiosk_drawer = models.ForeignKey(Drawer, models.PROTECT, null=True, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    identity = models.ForeignKey(IdentityCheck, models.PROTECT, null=True, related_name="+")
    sitting = models.CharField(max_length=40, blank=True)  # The account of a guest's seat.
    cash_in = models.BigIntegerField()
    cash_out = models.BigIntegerField()
    flagged = models.BooleanField()  # That person's day is above the threshold.
    identified = models.BooleanField()  # The room had an identity document for them.

    def __str__(self) -> str:
        return f"cash note {self.pk}"


class TaxFlag(Watched):
    """A prize that needs a tax form. It is append-only."""

    day = models.DateField(db_index=True)
    # It was won at a seat in a hand, or else in a tournament.
    hand = models.PositiveBigIntegerField(db_index=True, null=True)
    table = models.PositiveBigIntegerField(null=True)
    seat = models.PositiveSmallIntegerField(null=True)
    tournament = models.PositiveBigIntegerField(null=True)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    wager = models.BigIntegerField()
    prize = models.BigIntegerField()

    def __str__(self) -> str:
        return f"tax flag {self.pk}"
