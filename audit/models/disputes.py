"""Dispute cases. They only grow, and the log holds a hash of each thing that is added."""

from django.db import models


class Dispute(models.Model):
    """A complaint about one hand. All that follows from it is in its events."""

    hand = models.PositiveBigIntegerField(db_index=True)
    table = models.PositiveBigIntegerField()
    # Whose complaint it is. A guest has only a seat.
    seat = models.PositiveSmallIntegerField(null=True)
    player = models.PositiveBigIntegerField(null=True, db_index=True)
    claimed = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return f"case {self.pk}"


class DisputeEvent(models.Model):
    """One thing that was added to a case, such as a statement or a decision."""

    class Kind(models.TextChoices):
        OPENED = "opened"
        RECHECK = "recheck"
        STATEMENT = "statement"
        NOTE = "note"
        SURVEILLANCE = "surveillance"
        REPLAY = "replay"
        FLAGGED = "flagged"
        UPHELD = "upheld"
        REJECTED = "rejected"
        APPROVED = "approved"
        DECLINED = "declined"
        CASH_PAID = "cash_paid"
        COLLECTED = "collected"

    dispute = models.ForeignKey(Dispute, models.PROTECT, related_name="events")
    kind = models.CharField(max_length=16, choices=Kind)
    at = models.DateTimeField()
    actor = models.JSONField()
    text = models.TextField(blank=True)
    data = models.JSONField()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                name="a_case_pays_once",
                fields=["dispute", "kind"],
                condition=models.Q(kind__in=["approved", "cash_paid", "collected", "flagged"]),
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} in case {self.dispute_id}"

    @property
    def staff(self) -> int | None:
        """The member of staff who added it, if one did and the row can still be read."""
        staff = self.actor.get("staff") if isinstance(self.actor, dict) else None
        return staff if isinstance(staff, int) else None
