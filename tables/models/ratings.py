"""The time that people spend at rated tables."""

from django.db import models

from audit.models import Watched
from payouts.models import Account

from .tables import Table


class RatedTime(Watched):
    """A stretch of one sitting at a rated table, in which none of these columns changed."""

    account = models.ForeignKey(Account, models.PROTECT, related_name="+")  # The sitting's.
    table = models.ForeignKey(Table, models.PROTECT, related_name="+", db_index=False)
    game = models.CharField(max_length=20)
    dealer = models.PositiveBigIntegerField(null=True)
    shift = models.PositiveBigIntegerField(null=True)
    edge = models.PositiveSmallIntegerField()
    rounds_per_hour = models.PositiveSmallIntegerField()
    average_bet = models.BigIntegerField()
    began = models.DateTimeField()
    ended = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(name="rated_time_ended", fields=["ended", "table"])]

    def __str__(self) -> str:
        return f"rated time {self.pk}"
