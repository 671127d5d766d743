"""What each process reports of itself: that it is alive, and its timings."""

from django.db import models


class Heartbeat(models.Model):
    """A sign of life from the web processes, or from the clocks.

    A table has one, named ``t:{id}``, once a request for it has been held up.
    """

    name = models.CharField(primary_key=True, max_length=12)
    last = models.DateTimeField()
    unbroken_since = models.DateTimeField()

    class Meta:
        db_table = "tables_pulse"

    def __str__(self) -> str:
        return self.name


class Timing(models.Model):
    """One bucket of a histogram."""

    name = models.CharField(max_length=40)
    bucket = models.PositiveSmallIntegerField()
    count = models.PositiveBigIntegerField()
    microseconds = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(name="timing_bucket", fields=["name", "bucket"])]

    def __str__(self) -> str:
        return f"{self.name} {self.bucket}"
