"""Who waits for a seat."""

from typing import Any, TypeAlias

from django.db import models

from audit.models import Watched
from payouts.models import Player

from .seats import Seat
from .tables import Table

Games: TypeAlias = list[list[Any]]  # The code and the stakes of each game.


def games_of(table: Table) -> Games:
    """Return the games and stakes that decide which list a table belongs to."""
    return [[entry["game"], entry["stakes"]] for entry in table.games]


class Wait(Watched):
    """A place on the list for tables of one kind, with the same games and stakes."""

    kind = models.CharField(max_length=12, choices=Table.Kind)
    games = models.JSONField()
    # Set if the wait is for this table and no other.
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    guest = models.CharField(max_length=40, blank=True)
    # The account of the seat that they have meanwhile, for a guest or for somebody who must move.
    sitting = models.CharField(max_length=40, blank=True, default="", db_default="")
    # The place exists only as a hold, for somebody at a must-move table.
    must_move = models.BooleanField(default=False, db_default=False)
    joined_at = models.DateTimeField()
    held_at = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")
    held_seat = models.PositiveSmallIntegerField(null=True)
    held_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"number {self.pk}"

    @property
    def name(self) -> str:
        return self.player.name if self.player else self.guest

    def is_for(self, seat: Seat) -> bool:
        """Say whether this place is known to be that of a seat's occupant."""
        if self.player_id:
            return self.player_id == seat.player_id
        return self.sitting == seat.account_id


class Interest(Watched):
    """A list for games and stakes that no table runs. Its places are the waits for those games."""

    kind = models.CharField(max_length=12, choices=Table.Kind)
    games = models.JSONField()
    opened_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_interest_a_game", fields=["kind", "games"])
        ]

    def __str__(self) -> str:
        return f"list of interest {self.pk}"


class MustMove(Watched):
    """A table whose players move to a main game as its seats come free."""

    table = models.OneToOneField(Table, models.PROTECT, primary_key=True, related_name="+")
    main = models.OneToOneField(Table, models.PROTECT, related_name="+")
    # By the account of each seat that was passed over: the id of the seat that it now comes after,
    # and its turn among those passed over.
    passed_over = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"table {self.table_id} feeds table {self.main_id}"
