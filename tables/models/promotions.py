"""Promotions: funds and their pools, the hands that hit, and the prizes that those won."""

from django.db import models

from audit.models import Watched

from ..rules.promotions.terms import FundTerms


class Fund(Watched):
    """A promotional drop, and the pools that it feeds.

    Its row is the lock for drawing on them. An ordinary hand never takes it.
    """

    name = models.CharField(max_length=60, unique=True)

    def __str__(self) -> str:
        return self.name


class FundVersion(Watched):
    """A fund's terms, as two supervisors signed them. A change is a new version."""

    fund = models.ForeignKey(Fund, models.PROTECT, related_name="versions")
    data = models.JSONField()

    def __str__(self) -> str:
        return f"version {self.pk} of a fund's terms"

    @property
    def terms(self) -> FundTerms:
        return FundTerms.from_data(self.data)


class Pool(Watched):
    """The money of one promotion, or a fund's reserve. It outlasts its promotion."""

    fund = models.ForeignKey(Fund, models.PROTECT, related_name="pools")
    kind = models.CharField(max_length=12)
    name = models.CharField(max_length=80)

    def __str__(self) -> str:
        return self.name


class Claim(Watched):
    """Money that has left a pool for a hit. An account of its own holds it until it is paid."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        SIGNED = "signed"
        RETURNED = "returned"

    pool = models.ForeignKey(Pool, models.PROTECT, related_name="+")
    amount = models.BigIntegerField()
    from_reserve = models.BigIntegerField()
    request = models.PositiveBigIntegerField(null=True)  # Null if there was nothing to pay.
    status = models.CharField(max_length=12, choices=Status)

    def __str__(self) -> str:
        return f"claim {self.pk}"


class PoolHit(Watched):
    """A hand that meets a promotion's conditions."""

    class Status(models.TextChoices):
        ENTERED = "entered"  # By the dealer. The floor has yet to confirm it.
        STANDING = "standing"  # A high hand whose period has yet to be decided.
        WON = "won"
        BEATEN = "beaten"
        WITHDRAWN = "withdrawn"

    pool = models.ForeignKey(Pool, models.PROTECT, related_name="+", db_index=False)
    version = models.ForeignKey(FundVersion, models.PROTECT, related_name="+", db_index=False)
    hand = models.PositiveBigIntegerField(db_index=True)
    table = models.PositiveBigIntegerField()
    dealer = models.PositiveBigIntegerField(null=True)
    at = models.DateTimeField()
    pot = models.BigIntegerField()
    drop = models.BigIntegerField()
    board = models.JSONField()
    shown = models.JSONField()  # Each seat that showed, with its cards.
    strength = models.JSONField()  # The value of the hand that qualifies.
    cards = models.JSONField()  # Its five cards.
    seats = models.JSONField()  # Each seat that shares, with its player and its part.
    period_end = models.DateTimeField(null=True)  # Of a high hand.
    request = models.PositiveBigIntegerField(null=True)  # To confirm it, if the dealer entered it.
    status = models.CharField(max_length=12, choices=Status)
    claim = models.ForeignKey(Claim, models.PROTECT, null=True, related_name="hits")
    withdrawn_by = models.PositiveBigIntegerField(null=True)
    reason = models.CharField(max_length=300, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_hit_a_hand",
                fields=["pool", "hand"],
                condition=~models.Q(status="withdrawn"),
            )
        ]
        indexes = [
            models.Index(name="hit_period", fields=["pool", "period_end"]),
            models.Index(name="hit_table", fields=["table", "at"]),
            models.Index(
                name="hit_standing", fields=["period_end"], condition=models.Q(status="standing")
            ),
        ]

    def __str__(self) -> str:
        return f"hit {self.pk}"


class Prize(Watched):
    """One seat's part of a claim."""

    class Status(models.TextChoices):
        HELD = "held"
        PAID = "paid"
        RETURNED = "returned"

    claim = models.ForeignKey(Claim, models.PROTECT, related_name="prizes")
    hit = models.ForeignKey(PoolHit, models.PROTECT, related_name="prizes")
    seat = models.PositiveSmallIntegerField()
    player = models.PositiveBigIntegerField(null=True)
    part = models.CharField(max_length=12)
    amount = models.BigIntegerField()
    day = models.DateField(db_index=True)  # The gaming day on which it was won.
    status = models.CharField(max_length=12, choices=Status, default=Status.HELD)
    # The cashier who paid it, or the supervisor who gave it back to the pool, and why.
    settled_by = models.PositiveBigIntegerField(null=True)
    reason = models.CharField(max_length=300, blank=True)

    def __str__(self) -> str:
        return f"prize {self.pk}"

    @property
    def was_paid_in_cash(self) -> bool:
        return self.settled_by is not None and not self.reason
