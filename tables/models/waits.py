"""Who waits for a seat."""

from django.db import models

from payouts.models import Player

from .tables import Table


class Wait(models.Model):
    """A place on the list for tables of one kind, with the same games and stakes."""

    kind = models.CharField(max_length=12, choices=Table.Kind)
    games = models.JSONField()
    # Set if the wait is for this table and no other.
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    guest = models.CharField(max_length=40, blank=True)
    joined_at = models.DateTimeField()
    held_at = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")
    held_seat = models.PositiveSmallIntegerField(null=True)
    held_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"number {self.pk}"
