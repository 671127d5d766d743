"""The review list. Its rows only grow, and the log holds a hash of each."""

from django.contrib.postgres.fields import ArrayField
from django.db import models


class ReviewItem(models.Model):
    """A pattern that was found in the hands of a player, a pair or a dealer."""

    pattern = models.CharField(max_length=16)
    player = models.PositiveBigIntegerField(null=True)
    other = models.PositiveBigIntegerField(null=True)  # The second of a pair.
    dealer = models.PositiveBigIntegerField(null=True)
    listed_at = models.DateTimeField()
    # The last hand that had been read. Only later ones can list the same subject again.
    read_up_to = models.PositiveBigIntegerField()
    hands = ArrayField(models.PositiveBigIntegerField())  # Those in which it happened.
    chances = models.PositiveIntegerField()
    usual = models.PositiveIntegerField()  # How often it would usually happen in so many chances.
    chips = models.BigIntegerField(null=True)
    one_in = models.PositiveBigIntegerField()  # The odds against, for this one test.
    tests = models.PositiveIntegerField()
    years = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"review item {self.pk}"


class ReviewDecision(models.Model):
    """What an auditor made of an item: a case, or else a dismissal."""

    item = models.OneToOneField(
        ReviewItem, models.PROTECT, primary_key=True, related_name="decision"
    )
    at = models.DateTimeField()
    staff = models.PositiveBigIntegerField()
    reason = models.TextField()
    case = models.PositiveBigIntegerField(null=True)

    def __str__(self) -> str:
        return f"the decision on review item {self.pk}"
