"""A tournament and its entries, as one viewer may see them."""

import math
from collections import Counter
from datetime import datetime, timedelta
from functools import cached_property

from django.db.models import Q

from audit.actors import STAFF, Actor
from audit.db import clock
from audit.presenters.answers import Answer
from payouts import books

from ..models import Entrant, Tournament
from ..rules.tournaments import levels, prizes
from ..rules.tournaments.seating import Change, FinalTable, Move
from ..tournaments import changes, entries, stages
from ..tournaments.floor_plan import FloorPlan
from .board_view import initials
from .tournament_terms_view import TermsView, stakes_in_words, terms_in_words

Status = Entrant.Status


class StepView(Answer):
    """A level or a break."""

    step: int
    """Its place in the terms' `levels`, from 0. Past the last, the stakes double each time."""
    level: int | None
    """Its number. A break has none."""
    seconds: int
    stakes: str
    """In words."""


class ClockView(Answer):
    """Where a tournament's clock stands."""

    now: StepView
    next: StepView
    ends: datetime | None
    """Null while it is stopped."""
    seconds_left: int


class EntrantView(Answer):
    """One entry. Its name and player are told to staff, and to that player."""

    tournament: int
    number: int
    initials: str
    name: str | None
    player: int | None
    status: str
    """`waiting` for the start or a seat, `playing`, `out` or `refunded`."""
    alternate: int | None
    """Its place on the list of alternates, from 1."""
    table: int | None
    table_number: int | None
    seat: int | None
    came_from: str | None
    """The seat from which it was last moved, in words."""
    seated_at: datetime | None
    chips: int | None
    """Without any hand in play. Null where the tables track only seats."""
    rebuys: int
    has_add_on: bool
    may_rebuy: bool
    may_add_on: bool
    rebuy_by: datetime | None
    """It has no chips, and is out at this time unless it rebuys."""
    place: int | None
    """Known once it is out and nothing more can be bought. Those who tie have the same."""
    tied: bool
    prize: int
    bounties: int
    payment: str | None
    """`to_sign`, `refused`, `at_cage` or `paid`. Null while nothing is due."""
    in_cash: bool | None
    """It was paid for in cash, so its prize waits at the cage. Told as the name is."""


class DealShare(Answer):
    """One player's part in a deal."""

    entry: int
    initials: str
    name: str | None
    stack: int
    amount: int
    agreed: bool


class DealView(Answer):
    """A deal that is proposed, or was made."""

    number: int
    """An answer names it."""
    method: str
    shares: list[DealShare]


class ChangeView(Answer):
    """A change that live tables need, for the director to confirm."""

    table: int
    """The number, within the tournament, of the table that breaks or gives up a player."""
    to_table: int | None
    seat: int | None
    """Null for a break, and where the service does not know who is due the big blind."""
    to_seat: int | None
    says: str


class TournamentTable(Answer):
    """One of a tournament's open tables."""

    id: int
    number: int
    players: int


class TournamentSummary(Answer):
    """What a list says of a tournament."""

    id: int
    name: str
    status: str
    """`unsigned`, `registering`, `running`, `finished` or `cancelled`."""
    starts_at: datetime | None
    """Null if it starts when it is full."""
    started_at: datetime | None
    """Null until its clock has run. Its seats may be drawn before that."""
    ended_at: datetime | None
    terms: TermsView
    price: int
    takes_entries: bool
    entries: int
    players_left: int
    alternates: int
    pool: int
    own: EntrantView | None
    """For a player: their latest entry."""
    may_enter: bool
    """For a player: whether the tournament would take an entry or a re-entry from them now."""


class TournamentView(TournamentSummary):
    """A whole tournament, but for its list of entries."""

    server_time: datetime
    rules: list[str]
    """Its terms, in words."""
    clock: ClockView
    average_stack: int | None
    pool_is_fixed: bool
    prizes: list[int]
    """From first place down, as the field and the pool now stand."""
    hand_for_hand: bool
    tables: list[TournamentTable]
    changes: list[ChangeView]
    deal: DealView | None


def tournaments_of(player: int) -> list[int]:
    """List the tournaments that a player is in, or waits for a seat in."""
    own = Entrant.objects.filter(player=player, status__in=(Status.WAITING, Status.PLAYING))
    return list(own.order_by("tournament").values_list("tournament", flat=True))


def current() -> Q:
    """Select the tournaments that are not over, or ended in the last twelve hours."""
    return Q(ended_at=None) | Q(ended_at__gte=clock.estimate() - timedelta(hours=12))


def step_view(tournament: Tournament, step: int) -> StepView:
    terms = tournament.terms
    level = levels.level_at(terms.levels, step)
    return StepView(
        step=step,
        level=None if level.is_break else levels.number_at(terms.levels, step),
        seconds=level.seconds,
        stakes=stakes_in_words(terms, step),
    )


class Presenter:
    """Reads a tournament once, and shows it to one viewer."""

    def __init__(self, tournament: Tournament, actor: Actor) -> None:
        self.tournament = tournament
        self.terms = tournament.terms
        self.actor = actor
        rows = Entrant.objects.filter(tournament=tournament).select_related("player")
        self.entrants = {each.number: each for each in rows.order_by("number")}
        self.counted = stages.counted(self.entrants.values())
        self.playing = [each for each in self.counted if each.status == Status.PLAYING]
        waiting = [each.number for each in self.counted if each.status == Status.WAITING]
        room = self.terms.most_players if tournament.status == Tournament.Status.REGISTERING else 0
        self.alternates = {number: place for place, number in enumerate(waiting[room:], start=1)}
        self.places = Counter(each.place for each in self.counted)

    @cached_property
    def plan(self) -> FloorPlan:
        return FloorPlan(self.tournament.pk)

    @cached_property
    def stacks(self) -> dict[str, int]:
        return books.balances_of(each.account for each in self.playing)

    def summary(self) -> TournamentSummary:
        tournament = self.tournament
        own = [each for each in self.entrants.values() if each.player_id == self.actor.player]
        is_free = self.actor.player is not None and not any(each.is_in for each in own)
        return TournamentSummary(
            id=tournament.pk,
            name=tournament.name,
            status=tournament.status,
            starts_at=tournament.starts_at,
            started_at=tournament.started_at,
            ended_at=tournament.ended_at,
            terms=TermsView(**self.terms.as_data()),
            price=self.terms.price,
            takes_entries=stages.takes_entries(tournament),
            entries=len(self.counted),
            players_left=len(self.playing),
            alternates=len(self.alternates),
            pool=stages.pool_of(tournament, self.counted),
            own=self.entrant(own[-1]) if own else None,
            may_enter=is_free and not entries.why_no_entry(tournament, len(stages.counted(own))),
        )

    def whole(self) -> TournamentView:
        tournament = self.tournament
        summary = self.summary()
        now = clock.now()
        field = max(summary.entries - summary.alternates, self.terms.least_players)
        seated = Counter(place.table for place in self.plan.places.values())
        is_directed = self.terms.is_live and not changes.is_awaiting_round(tournament, self.counted)
        return TournamentView(
            **dict(summary),
            server_time=now,
            rules=terms_in_words(self.terms),
            clock=self._clock(now),
            average_stack=self._chips_in_play() // len(self.playing) if self.playing else None,
            pool_is_fixed=tournament.pool is not None,
            prizes=prizes.prizes(self.terms, field, summary.pool) if summary.pool else [],
            hand_for_hand=bool(tournament.round),
            tables=[
                TournamentTable(
                    id=self.plan.tables[number].pk, number=number, players=seated[number]
                )
                for number in self.plan.in_use
            ],
            changes=self._changes() if is_directed else [],
            deal=self._deal(),
        )

    def entrant(self, entrant: Entrant) -> EntrantView:
        is_told = self._may_know(entrant)
        is_playing = entrant.status == Status.PLAYING
        place = self.plan.place_of(entrant.account) if is_playing else None
        chips = self.stacks[entrant.account] if is_playing and self.terms.counts_chips else None
        is_short = chips is None or chips <= self.terms.chips
        sells_rebuy = stages.sells_rebuys(self.tournament) or entrant.rebuy_by is not None
        sells_add_on = stages.sells_add_ons(self.tournament) and not entrant.has_add_on
        return EntrantView(
            tournament=self.tournament.pk,
            number=entrant.number,
            initials=initials(entrant.player.name),
            name=entrant.player.name if is_told else None,
            player=entrant.player_id if is_told else None,
            status=entrant.status,
            alternate=self.alternates.get(entrant.number),
            table=self.plan.tables[place.table].pk if place else None,
            table_number=place.table if place else None,
            seat=place.seat if place else None,
            came_from=entrant.came_from or None,
            seated_at=entrant.seated_at if place else None,
            chips=chips,
            rebuys=entrant.rebuys,
            has_add_on=entrant.has_add_on,
            may_rebuy=is_playing and is_short and sells_rebuy,
            may_add_on=is_playing and chips != 0 and sells_add_on,
            rebuy_by=entrant.rebuy_by,
            place=entrant.place,
            tied=entrant.place is not None and self.places[entrant.place] > 1,
            prize=entrant.prize,
            bounties=entrant.bounties,
            payment=entrant.payment or None,
            in_cash=entrant.in_cash if is_told else None,
        )

    def _may_know(self, entrant: Entrant) -> bool:
        return self.actor.role in STAFF or self.actor.player == entrant.player_id

    def _clock(self, now: datetime) -> ClockView:
        tournament = self.tournament
        step = step_view(tournament, tournament.step)
        left = tournament.seconds_left or step.seconds
        if tournament.level_ends:
            left = max(0, math.ceil((tournament.level_ends - now).total_seconds()))
        following = step_view(tournament, tournament.step + 1)
        return ClockView(now=step, next=following, ends=tournament.level_ends, seconds_left=left)

    def _chips_in_play(self) -> int:
        """Add up the stacks or, where they are not known, all the chips that were bought."""
        if self.terms.counts_chips:
            return sum(self.stacks.values())
        return stages.chips_bought(self.terms, self.counted)

    def _changes(self) -> list[ChangeView]:
        """Show the changes that are due. Of several moves between two tables, only the first."""
        views: dict[tuple[int, int | None], ChangeView] = {}
        for change in changes.due(self.tournament, self.plan):
            views.setdefault(changes.ends_of(change), self._change(change))
        return list(views.values())

    def _change(self, change: Change) -> ChangeView:
        table, to_table = changes.ends_of(change)
        seat = to_seat = None
        if isinstance(change, Move):
            who = "the player who is due the big blind"
            where = "the free seat that the big blind reaches first"
            if self.plan.knows_the_button(table):
                seat = change.source.seat
                account = self.plan.accounts_at(table)[seat]
                mover = next(each for each in self.playing if each.account == account)
                who = f"{self.entrant(mover).name or initials(mover.player.name)} (seat {seat})"
            is_only_seat = len(self.plan.accounts_at(change.target.table)) == self.terms.seats - 1
            if self.plan.knows_the_button(change.target.table) or is_only_seat:
                to_seat = change.target.seat
                where = f"seat {to_seat}"
            says = f"From table {table}, move {who} to table {to_table}: {where}."
        elif isinstance(change, FinalTable):
            says = f"Draw the final table, at table {change.table}. Everybody gets a new seat."
        else:
            says = f"Break table {table}. Its players draw for the free seats."
        return ChangeView(table=table, to_table=to_table, seat=seat, to_seat=to_seat, says=says)

    def _deal(self) -> DealView | None:
        deal = self.tournament.deal
        if not deal:
            return None
        shares = []
        for share in sorted(deal["shares"], key=lambda share: -share["stack"]):
            who = self.entrant(self.entrants[share["entry"]])
            agreed = who.number in deal["agreed"]
            shares.append(DealShare(**share, initials=who.initials, name=who.name, agreed=agreed))
        return DealView(number=deal["number"], method=deal["method"], shares=shares)
