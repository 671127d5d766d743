"""Tournaments, their templates, their entries, and the money of each entry."""

from functools import cached_property

from django.db import models

from audit import days
from audit.models import Watched
from payouts.models import Account, Player

from ..rules.tournaments.levels import number_at
from ..rules.tournaments.terms import TournamentTerms


class TournamentTemplate(Watched):
    """Terms that a supervisor has kept, to start other tournaments from."""

    name = models.CharField(max_length=60, unique=True)
    stored_terms = models.JSONField()

    def __str__(self) -> str:
        return self.name


class Tournament(Watched):
    """One tournament. Its row is the lock for all but the play at its tables."""

    class Status(models.TextChoices):
        UNSIGNED = "unsigned"  # Its guarantee waits for a second supervisor.
        REGISTERING = "registering"
        RUNNING = "running"  # From when its seats are drawn.
        FINISHED = "finished"
        CANCELLED = "cancelled"

    name = models.CharField(max_length=60)
    stored_terms = models.JSONField()
    status = models.CharField(max_length=12, choices=Status, db_index=True)
    starts_at = models.DateTimeField(null=True)  # Null if it starts when it is full.
    started_at = models.DateTimeField(null=True)  # When its clock first ran.
    ended_at = models.DateTimeField(null=True)

    # The clock: the place in the list of levels, and either its deadline or what is left of it.
    step = models.PositiveIntegerField(default=0)
    level_ends = models.DateTimeField(null=True)
    seconds_left = models.PositiveIntegerField(null=True)
    served_until = models.DateTimeField(null=True)  # As far as is known, with no outage.

    # Both are null until nothing more can be bought.
    field_size = models.PositiveIntegerField(null=True)
    pool = models.BigIntegerField(null=True)

    exits = models.PositiveIntegerField(default=0)  # Numbers the hands in which players go out.
    # In hand-for-hand play, the number that the open round has among those. Otherwise 0.
    round = models.PositiveIntegerField(default=0)
    deal = models.JSONField(null=True)  # One that is proposed, or was made.
    # The staff who said who was out, and so cannot sign for a prize.
    involved = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.name

    @property
    def dated_name(self) -> str:
        """Its name with its start, which tells apart those that are held every week."""
        start = self.started_at or self.starts_at
        return f"{self.name}, {days.on_the_clock(start, '%-d %b %Y %H:%M')}" if start else self.name

    @cached_property
    def terms(self) -> TournamentTerms:
        return TournamentTerms.from_data(self.stored_terms)

    @property
    def level(self) -> int:
        """The number of the level that is being played. Before the start it is 0."""
        return number_at(self.terms.levels, self.step) if self.started_at else 0

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.CANCELLED)


class Entrant(Watched):
    """One entry in a tournament. A player who re-enters has another."""

    class Status(models.TextChoices):
        WAITING = "waiting"  # For the start or, as an alternate, for a seat.
        PLAYING = "playing"
        OUT = "out"
        REFUNDED = "refunded"

    class Payment(models.TextChoices):
        NONE = ""
        TO_SIGN = "to_sign"
        REFUSED = "refused"
        AT_CAGE = "at_cage"
        PAID = "paid"

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="+", db_index=False)
    number = models.PositiveIntegerField()  # On its ticket.
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    status = models.CharField(max_length=12, choices=Status, default=Status.WAITING)
    in_cash = models.BooleanField(default=False)  # It was paid for so, and is paid at the cage.
    rebuys = models.PositiveIntegerField(default=0)
    has_add_on = models.BooleanField(default=False)
    came_from = models.CharField(max_length=40, blank=True)  # Its last seat but one, in words.
    seated_at = models.DateTimeField(null=True)  # In the seat that it has now.

    # How it ended. One that is still playing has this while it may yet rebuy.
    exit = models.JSONField(null=True)
    rebuy_by = models.DateTimeField(null=True)
    last_chips = models.BigIntegerField(default=0)  # What left play with it.

    place = models.PositiveIntegerField(null=True)
    prize = models.BigIntegerField(default=0)
    bounties = models.BigIntegerField(default=0)
    payment = models.CharField(max_length=8, choices=Payment, blank=True)
    request = models.PositiveBigIntegerField(null=True)  # For the signature on its prize.

    class Meta:
        constraints = [
            models.UniqueConstraint(name="entrant_number", fields=["tournament", "number"]),
            models.UniqueConstraint(
                name="one_entry_at_a_time",
                fields=["tournament", "player"],
                condition=models.Q(status__in=["waiting", "playing"]),
            ),
        ]

    def __str__(self) -> str:
        return f"entry {self.number}"

    @property
    def is_in(self) -> bool:
        return self.status in (self.Status.WAITING, self.Status.PLAYING)

    @property
    def account(self) -> str:
        """The account of its chips, which goes with it from seat to seat."""
        return f"{Account.Kind.STACK}:{self.tournament_id}-{self.number}"

    @property
    def due(self) -> int:
        return self.prize + self.bounties


class EntrantMoney(Watched):
    """Money that a player paid for an entry, or had from it. Loss limits and reports read it."""

    entrant = models.ForeignKey(Entrant, models.PROTECT, related_name="money")
    kind = models.CharField(max_length=24)  # Its posting's.
    amount = models.BigIntegerField()  # Below zero if the player paid it.
    day = models.DateField(db_index=True)
    posting = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return f"{self.kind} of {self.entrant}"
