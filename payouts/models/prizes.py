"""Pay tables, which are append-only, and jackpots."""

from django.contrib.postgres.fields import ArrayField
from django.db import models

from audit.models import Watched

FIRST_GAME = "caribbean"


class PayTable(Watched):
    """One version of a game's pay table. A change is a new version."""

    name = models.CharField(max_length=60)
    # The code of its game. Those from before pay tables named a game are of Caribbean Poker.
    game = models.CharField(max_length=20, default=FIRST_GAME, db_default=FIRST_GAME)
    version = models.PositiveIntegerField()
    pays = ArrayField(models.PositiveIntegerField())
    proposed_by = models.PositiveBigIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="pay_table_version", fields=["name", "version"])
        ]

    def __str__(self) -> str:
        return f"{self.name}, version {self.version}"


class PayTableApproval(Watched):
    """A second person's approval of one version of a pay table."""

    pay_table = models.OneToOneField(
        PayTable, models.PROTECT, primary_key=True, related_name="approval"
    )
    staff = models.PositiveBigIntegerField(null=True)

    def __str__(self) -> str:
        return f"approval of pay table {self.pk}"


class PayTableRefusal(Watched):
    """A supervisor's refusal of one version of a pay table."""

    pay_table = models.OneToOneField(
        PayTable, models.PROTECT, primary_key=True, related_name="refusal"
    )
    staff = models.PositiveBigIntegerField(null=True)
    reason = models.CharField(max_length=300)

    def __str__(self) -> str:
        return f"refusal of pay table {self.pk}"


class Jackpot(Watched):
    """The terms of a progressive side bet. Its row is locked only by a hand that hits the meter."""

    name = models.CharField(max_length=60, unique=True)
    stake = models.BigIntegerField()
    share = models.PositiveSmallIntegerField()  # Of each stake, in hundredths of a percent.
    seed = models.BigIntegerField()
    four_of_a_kind = models.BigIntegerField()
    full_house = models.BigIntegerField()
    flush = models.BigIntegerField()
    approval_above = models.BigIntegerField()

    def __str__(self) -> str:
        return self.name


class Payout(Watched):
    """A prize that is held in an account of its own until a supervisor approves it."""

    jackpot = models.ForeignKey(Jackpot, models.PROTECT, related_name="+")
    hand = models.PositiveBigIntegerField()
    table = models.PositiveBigIntegerField()
    seat = models.PositiveSmallIntegerField()
    player = models.PositiveBigIntegerField(null=True)
    hand_class = models.CharField(max_length=24)
    amount = models.BigIntegerField()
    approved_by = models.PositiveBigIntegerField(null=True)
    paid = models.BooleanField(default=False)
    refused_by = models.PositiveBigIntegerField(null=True)
    refusal = models.CharField(max_length=300, blank=True, db_default="")

    def __str__(self) -> str:
        return f"payout {self.pk}"
