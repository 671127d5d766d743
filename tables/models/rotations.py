"""Dealers' rotations."""

from django.contrib.postgres.fields import ArrayField
from django.db import models

from audit.models import Watched


class Rotation(Watched):
    """A ring of dealers who take turns at a list of live tables.

    Each table has the dealer in the same place. Those beyond the last table are on a break.
    """

    name = models.CharField(max_length=60, unique=True)
    tables = ArrayField(models.PositiveBigIntegerField())
    dealers = ArrayField(models.PositiveBigIntegerField())
    minutes = models.PositiveSmallIntegerField()
    pushed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name
