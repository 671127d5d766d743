"""Comps: the rates at which play earns them, and each player's lines. Both are append-only."""

from django.db import models
from django.db.models import Q

from audit.models import Watched
from payouts.models import Player

from .seats import Sitting


class CompRate(Watched):
    """What play earns from ``since`` on, until a later rate for the same game and stake."""

    game = models.CharField(max_length=20, blank=True)  # A code, or a rated game. Empty for any.
    least_stake = models.BigIntegerField()
    per_hour = models.BigIntegerField(null=True)  # Null withdraws the rate that came before.
    # Of the loss in theory, in hundredths of a percent. ``per_hour`` is then the most.
    share = models.PositiveSmallIntegerField(null=True)
    since = models.DateTimeField()

    def __str__(self) -> str:
        return f"comp rate {self.pk}"


class CompLine(Watched):
    """One change to a player's comps. Comps are not money, so it has no posting in the books."""

    class Kind(models.TextChoices):
        EARNED = "earned"
        REDEEMED = "redeemed"
        REVERSAL = "reversal"

    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=12, choices=Kind)
    amount = models.BigIntegerField()  # In minor units. Below zero if it takes comps away.
    at = models.DateTimeField()
    day = models.DateField(db_index=True)
    staff = models.PositiveBigIntegerField(null=True)
    note = models.CharField(max_length=300, blank=True)  # What was given, or why it is reversed.
    sitting = models.OneToOneField(Sitting, models.PROTECT, null=True, related_name="comps")
    seconds = models.PositiveIntegerField(null=True)  # Of the sitting's play that had a rate.
    reverses = models.OneToOneField("self", models.PROTECT, null=True, related_name="reversal")

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="comps_are_earned_by_a_sitting",
                condition=~Q(kind="earned") | Q(sitting__isnull=False, amount__gte=0),
            ),
            models.CheckConstraint(
                name="comps_are_redeemed_downwards", condition=~Q(kind="redeemed") | Q(amount__lt=0)
            ),
        ]

    def __str__(self) -> str:
        return f"comp line {self.pk}"
