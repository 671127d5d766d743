"""The real chips of a live table: counts, shifts, boxes and slips. The log has each step."""

from django.db import models

from audit.models import Watched


class Shift(Watched):
    """A table's time between two counts.

    The figures are set as the second is signed or, if its drop is in a box, as that is counted.
    """

    FIGURES = (
        "closer",
        "drop",
        "fills",
        "credits",
        "buy_ins",
        "cash_outs",
        "win",
        "recorded",
        "variance",
    )

    table = models.PositiveBigIntegerField(db_index=True)
    opened_at = models.DateTimeField()
    opener = models.BigIntegerField()
    # What the opener lacked of the closer before it, if the table stood closed in between.
    opening_variance = models.BigIntegerField(default=0)
    closed_at = models.DateTimeField(null=True)
    day = models.DateField(null=True, db_index=True)
    closer = models.BigIntegerField(null=True)
    drop = models.BigIntegerField(null=True)
    fills = models.BigIntegerField(null=True)
    credits = models.BigIntegerField(null=True)
    buy_ins = models.BigIntegerField(null=True)
    cash_outs = models.BigIntegerField(null=True)
    win = models.BigIntegerField(null=True)
    recorded = models.BigIntegerField(null=True)
    variance = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return f"shift {self.pk}"


class Count(Watched):
    """A count of a table's tray and drop, which one person enters and another signs."""

    table = models.PositiveBigIntegerField(db_index=True)
    chips = models.JSONField()  # How many of each denomination.
    drop = models.BigIntegerField()
    box = models.CharField(max_length=20, blank=True, db_default="")  # That holds the drop instead.
    final = models.BooleanField()  # It opens no further shift.
    after_entry = models.PositiveBigIntegerField()  # Money that moves after this outdates it.
    counted_by = models.PositiveBigIntegerField()
    signed_by = models.PositiveBigIntegerField(null=True)
    refused_by = models.PositiveBigIntegerField(null=True)
    refusal = models.CharField(max_length=300, blank=True, db_default="")
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"count {self.pk}"


class DropBox(Watched):
    """A table's cash, taken away sealed in a numbered box, to be counted by other people."""

    label = models.CharField(max_length=20)  # The number on it. A box is used again and again.
    table = models.PositiveBigIntegerField(db_index=True)
    # Null for cash that was taken with no shift open.
    shift = models.OneToOneField(Shift, models.PROTECT, null=True, related_name="box")
    sealed_at = models.DateTimeField()
    dealer = models.PositiveBigIntegerField()
    recorded = models.BigIntegerField()  # What the books say went in.
    # The rest is set as its count is signed.
    counted = models.BigIntegerField(null=True)
    counted_by = models.PositiveBigIntegerField(null=True)
    signed_by = models.PositiveBigIntegerField(null=True)
    day = models.DateField(null=True, db_index=True)

    class Meta:
        verbose_name_plural = "drop boxes"
        constraints = [
            models.UniqueConstraint(
                name="one_drop_a_box", fields=["label"], condition=models.Q(counted=None)
            )
        ]

    def __str__(self) -> str:
        return f"box {self.label}"


class Slip(Watched):
    """The signed record of chips that go from the cage to a table (a fill) or back (a credit)."""

    class Kind(models.TextChoices):
        FILL = "fill"
        CREDIT = "credit"

    number = models.PositiveBigIntegerField(primary_key=True)  # Without gaps.
    kind = models.CharField(max_length=8, choices=Kind)
    table = models.PositiveBigIntegerField(db_index=True)
    chips = models.JSONField()
    amount = models.BigIntegerField()
    at = models.DateTimeField()
    supervisor = models.PositiveBigIntegerField()
    cashier = models.PositiveBigIntegerField(null=True)
    dealer = models.PositiveBigIntegerField(null=True)
    shift = models.PositiveBigIntegerField(null=True)  # In which the chips moved.
    void_reason = models.CharField(max_length=300, blank=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"

    @property
    def awaits(self) -> str | None:
        """The role that signs next: first whoever gives the chips, and then whoever takes them."""
        order = ("cashier", "dealer") if self.kind == self.Kind.FILL else ("dealer", "cashier")
        unsigned = (role for role in order if getattr(self, role) is None)
        return None if self.void_reason else next(unsigned, None)
