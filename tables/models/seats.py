"""Who sits where, and who sat there before."""

from django.db import models

from audit.models import Watched
from payouts.models import Account, Player

from .tables import Table


class Seat(Watched):
    """One sitting of a player or a guest. It goes when they leave; its account stays."""

    class Change(models.TextChoices):
        MOVED = "moved"
        STAKES_CHANGED = "stakes_changed"

    table = models.ForeignKey(Table, models.PROTECT, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")
    account = models.OneToOneField(Account, models.PROTECT, related_name="+")
    # The player has given their PIN for this seat, so their kiosk may see its cards and play it.
    vouched = models.BooleanField(default=False, db_default=False)
    # What the sitting has drawn from the player's account, net, here and at its earlier tables.
    drawn = models.BigIntegerField(default=0, db_default=0)
    sitting_out = models.BooleanField(default=False)
    # What the seat sits out for, until its player agrees to it by coming back.
    must_agree = models.CharField(
        max_length=16, choices=Change, blank=True, default="", db_default=""
    )
    # The price of the table's side bet when the player sat down, or last came back.
    known_stake = models.BigIntegerField(null=True, blank=True)
    leaving = models.BooleanField(default=False)
    # Since when the seat has been sitting out or short of chips.
    idle_since = models.DateTimeField(null=True, blank=True)
    owes_small_blind = models.BooleanField(default=False)
    owes_big_blind = models.BooleanField(default=False)
    waits_for_big_blind = models.BooleanField(default=False)
    straddles = models.BooleanField(default=False)  # At the next chance.
    timeouts = models.PositiveSmallIntegerField(default=0)  # In a row.
    time_bank_ms = models.PositiveIntegerField()
    # The answer in this betting window: an ante, or 0 for none.
    ante = models.BigIntegerField(null=True, blank=True)
    side_bet = models.BigIntegerField(default=0)  # The stake that was agreed to.
    # With that ante: what it stakes on each side bet at fixed odds, by name, if on any.
    side_stakes = models.JSONField(null=True, blank=True)
    charged_until = models.DateTimeField(null=True, blank=True)
    average_bet = models.BigIntegerField(null=True, blank=True)  # At a rated table, once entered.
    # In a tournament: how it lost its last chip, until the tournament has heard of that.
    knockout = models.JSONField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_sitter_a_seat", fields=["table", "number"]),
            models.UniqueConstraint(name="one_seat_a_player", fields=["table", "player"]),
        ]

    def __str__(self) -> str:
        return f"seat {self.number}"


class Sitting(Watched):
    """A record of when a player held a seat, and with which account."""

    account = models.OneToOneField(Account, models.PROTECT, primary_key=True, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    began = models.DateTimeField()
    ended = models.DateTimeField(null=True, db_index=True)

    class Meta:
        indexes = [models.Index(name="sitting_player", fields=["player", "ended"])]

    def __str__(self) -> str:
        return self.account_id
