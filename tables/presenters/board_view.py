"""The lobby board: what anybody who walks past may know. It holds no name and no id."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime

from django.db.models import Count, F

from audit.db import clock
from audit.presenters.answers import Answer
from payouts import jackpots
from payouts.models import Jackpot

from ..models import Table, Wait
from ..models.waits import Games, games_of
from ..promotions import funds, wording
from ..rules.games import GAMES
from ..seats import interest_lists
from ..seats.places import standing
from .promotions_view import LeaderView, fund_view
from .types import Stakes, TableKind


class BoardList(Answer):
    """A game and its stakes, with those who wait for it."""

    kind: TableKind
    games: list[str]
    """Their names. A mixed table has several."""
    stakes: Stakes
    """Of the first game."""
    waiting: list[str]
    """Initials, in the order of calling."""


class BoardGame(BoardList):
    """A game that is running, at one table or more."""

    tables: int
    free_seats: int
    """Those at open tables that are neither taken nor held."""


class BoardCall(Answer):
    """Somebody for whom a seat is held."""

    initials: str
    table: str
    seat: int
    until: datetime | None
    """Null for a move from a must-move table, which does not lapse."""


class BoardJackpot(Answer):
    """A jackpot that a running table offers."""

    name: str
    meter: int


class BoardPromotion(Answer):
    """A bad beat or a high hand that a running table offers."""

    name: str
    on_offer: int
    rules: list[str]
    """What wins it, and its conditions."""
    period_end: datetime | None
    """Of a high hand's present period."""
    leaders: list[LeaderView]
    """The present high hand, with any that tie."""


class BoardView(Answer):
    """All that the lobby board shows."""

    games: list[BoardGame]
    called: list[BoardCall]
    interest: list[BoardList]
    jackpots: list[BoardJackpot]
    server_time: datetime
    promotions: list[BoardPromotion] = []


def initials(name: str) -> str:
    """Return the first letters of a name's first and last words, as in "A.L."."""
    words = unicodedata.normalize("NFC", name).split()
    firsts = [next(filter(str.isalpha, word), "") for word in words]
    letters = [letter.upper() for letter in firsts if letter]
    return "".join(f"{letter}." for letter in letters[:1] + letters[1:][-1:]) or "Guest"


def board_view() -> BoardView:
    """Show the running games, the lists, who is called, the jackpots and the promotions."""
    tables = list(
        Table.objects.filter(status__in=interest_lists.RUNNING, tournament=None)
        .only("kind", "games", "status", "seat_count", "jackpot")
        .annotate(taken=Count("seats"))
        .order_by("-kind", "pk")
    )
    places = standing().select_related("player").annotate(at=F("held_at__name"))
    waits = list(places.order_by(F("table").desc(nulls_last=True), "pk"))
    held = Counter(wait.held_at_id for wait in waits)
    games: list[BoardGame] = []
    listed = []
    for table in tables:
        key = (table.kind, games_of(table))
        if key in listed:
            continue
        listed.append(key)
        alike = [each for each in tables if (each.kind, games_of(each)) == key]
        free = sum(
            max(0, each.seat_count - each.taken - held[each.pk])
            for each in alike
            if each.status == Table.Status.OPEN
        )
        games.append(BoardGame(**dict(_list(*key, waits)), tables=len(alike), free_seats=free))
    offered = Jackpot.objects.filter(pk__in=[table.jackpot_id or 0 for table in tables])
    return BoardView(
        games=games,
        called=[
            BoardCall(
                initials=_initials_of(wait),
                table=wait.at,
                seat=wait.held_seat,
                until=None if wait.must_move else wait.held_until,
            )
            for wait in sorted(waits, key=lambda wait: wait.pk)
            if wait.held_seat
        ],
        interest=[_list(each.kind, each.games, waits) for each in interest_lists.still_open()],
        jackpots=[
            BoardJackpot(name=jackpot.name, meter=jackpots.meter(jackpot.pk))
            for jackpot in offered.order_by("pk")
        ],
        server_time=clock.estimate(),
        promotions=list(_promotions({table.pk for table in tables})),
    )


def _promotions(running: set[int]) -> Iterator[BoardPromotion]:
    for terms in funds.all_present_terms():
        if running.isdisjoint(terms.tables):
            continue
        for promotion, view in zip(terms.promotions, fund_view(terms).promotions, strict=True):
            yield BoardPromotion(
                name=view.name,
                on_offer=view.on_offer,
                rules=[wording.headline(promotion), *wording.conditions(promotion)],
                period_end=view.period_end,
                leaders=view.leaders,
            )


def _list(kind: str, games: Games, waits: Sequence[Wait]) -> BoardList:
    return BoardList(
        kind=kind,
        games=[GAMES[code].name if code in GAMES else code for code, _ in games],
        stakes=games[0][1],
        waiting=[
            _initials_of(wait)
            for wait in waits
            if (wait.kind, wait.games) == (kind, games) and wait.held_at_id is None
        ],
    )


def _initials_of(wait: Wait) -> str:
    """Return a place's initials. A guest who must move is known only by their seat."""
    return wait.guest if wait.must_move and wait.guest else initials(wait.name)
