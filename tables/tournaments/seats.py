"""Giving an entry a seat and taking it away, and opening and closing the tournament's tables."""

import secrets

from django.utils import timezone

from audit.log.journal import SETUP, Journal
from audit.log.kinds import EntryKind
from payouts import books
from payouts.books import Kind
from payouts.models import Account, PostingKind

from ..gameplay import settling, table_status
from ..models import Entrant, Seat, Table
from ..pit import table_setup
from ..problems import SEAT_IN_HAND
from ..rules.tournaments import levels, seating
from ..rules.tournaments.seating import Layout, Place
from ..seats import leaving
from ..seats.seating import place_seat
from ..state.steering import Steering
from ..state.table_state import TableState
from . import accounts
from .state import TournamentState

# What a player takes along to another table.
_CARRIED = ("sitting_out", "timeouts", "time_bank_ms")


def seat_newcomers(state: TournamentState, entrants: list[Entrant]) -> None:
    """Draw a seat for each of some entries, opening tables as needed, and give each its chips."""
    layouts = with_room_for(state, len(entrants))
    for entrant in seating.shuffled(entrants, secrets.randbelow):
        accounts.move_chips(state, PostingKind.CHIPS_ISSUED, entrant, state.terms.chips)
        sit(state, entrant, draw(state, layouts))


def with_room_for(state: TournamentState, players: int) -> list[Layout]:
    """Open as many tables as it takes to seat more players, and return all that are open."""
    needed = seating.tables_needed(len(state.plan.places) + players, state.terms.seats)
    for _ in range(needed - len(state.plan.in_use)):
        _open_table(state)
    return list(state.plan.layouts().values())


def draw(state: TournamentState, layouts: list[Layout]) -> Place:
    return seating.draw_seat(layouts, state.terms.seats, secrets.randbelow)


def sit(
    state: TournamentState, entrant: Entrant, place: Place, earlier: Seat | None = None
) -> None:
    """Put an entry in a free seat. ``earlier`` is the one that it has just left."""
    table = state.table(place.table)
    account = Account.objects.get(name=entrant.account)
    seat = place_seat(table, place.seat, entrant.player, account)
    for name in _CARRIED if earlier else ():
        setattr(seat, name, getattr(earlier, name))
    state.plan.places[entrant.account] = place
    entrant.status = Entrant.Status.PLAYING
    entrant.seated_at = state.now
    state.log(EntryKind.TOURNAMENT_SEATED, entrant, table=table.table.pk, seat=place.seat)


def stand_up(state: TournamentState, entrant: Entrant, cause: str) -> Seat:
    """Free an entry's seat, and return it. The chips stay in the entry's account."""
    table, seat = state.seat_of(entrant)
    if table.in_hand(seat):
        raise SEAT_IN_HAND(
            f"{entrant.player.name} is in a hand. Stop the clock, and let the hand finish."
        )
    data = {"seat": seat.number, "player": seat.player_id, "cause": cause}
    table.journal.write(EntryKind.SEAT_LEFT, data)
    leaving.remove_seat(table, seat)
    if not table.seats:
        forget_the_button(table)
    place = state.plan.places.pop(entrant.account)
    entrant.came_from = f"table {place.table}, seat {place.seat}" if cause == "moved" else ""
    return seat


def take_out_of_play(state: TournamentState, entrant: Entrant, cause: str) -> None:
    """Free an entry's seat, and withdraw any chips that it has."""
    entrant.last_chips = stand_up(state, entrant, cause).account.balance
    accounts.move_chips(state, PostingKind.CHIPS_WITHDRAWN, entrant, -entrant.last_chips)


def forget_the_button(table: TableState) -> None:
    table.table.positions = table.table.next_button = None


def void_hands(state: TournamentState) -> None:
    """Make void any hand that is in play, and end any floor call."""
    for number in state.plan.in_use:
        table = state.table(number)
        table.table.floor_call = ""
        if table.in_play:
            data = {"reason": "The tournament was cancelled."}
            table.journal.write(EntryKind.HAND_CANCELLED, data, hand=table.in_play.number)
            settling.void(table, table.in_play)


def close_table(state: TournamentState, number: int) -> None:
    """Close an empty table, and free its dealer."""
    table = state.table(number)
    table.table.floor_call = ""
    table.table.called_clock = None
    if table.table.dealer_id:
        table.journal.write(EntryKind.DEALER_SIGNED_OFF, {"dealer": table.table.dealer_id})
        table.table.dealer = None
    table_status.set_status(table, Table.Status.CLOSED)


def reopen_table(state: TournamentState, number: int) -> None:
    table_status.set_status(state.table(number), Table.Status.OPEN)


def steering_for(state: TournamentState, number: int) -> Steering:
    """Return what the clock means for a table, with no hold on it."""
    tournament = state.tournament
    stakes, house = levels.table_terms(state.terms, tournament.step)
    ends = tournament.level_ends
    return Steering(
        name=tournament.name,
        number=number,
        level=levels.number_at(
            state.terms.levels, levels.next_in_play(state.terms.levels, tournament.step)
        ),
        stakes=stakes,
        house=house,
        races=state.terms.races,
        level_ends=ends.isoformat() if ends else None,
    )


def _open_table(state: TournamentState) -> None:
    """Open the lowest table that is not in use, adding one if they all are."""
    plan = state.plan
    closed = plan.tables.keys() - plan.in_use
    number = min(closed, default=len(plan.tables) + 1)
    if not closed:
        plan.tables[number] = _add_table(state, number)
    reopen_table(state, number)


def _add_table(state: TournamentState, number: int) -> Table:
    terms = state.terms
    steering = steering_for(state, number)
    game = {"game": terms.game, "stakes": steering.stakes, "house": steering.house}
    journal = Journal(SETUP, state.actor)
    journal.lock()  # So that tables commit in the order of their ids.
    table = Table.objects.create(
        **game,
        name=_free_name(state, number),
        kind=terms.kind,
        tracking=terms.tracking,
        games=[game],
        seat_count=terms.seats,
        min_buy_in=0,
        clock_seconds=terms.clock_seconds,
        time_bank_seconds=terms.time_bank_seconds,
        pause_seconds=terms.pause_seconds,
        derived=[],
        tournament=state.tournament.pk,
        steering=steering.as_stored(),
    )
    books.open_accounts([Kind.ISSUE], f"{state.tournament.pk}-{table.pk}")
    created = {"table": table.pk, "tracking": terms.tracking, "tournament": state.tournament.pk}
    journal.write(EntryKind.TABLE_CREATED, created | table_setup.setup_of(table))
    journal.flush()
    return table


def _free_name(state: TournamentState, number: int) -> str:
    """Name a table after its tournament. If an earlier one had that name, add the date."""
    tournament = state.tournament
    day = timezone.localtime(state.now)
    prefixes = [
        f"{tournament.name}{mark}" for mark in ("", f" {day:%-d %b}", f" no. {tournament.pk}")
    ]
    if number > 1:
        prefixes.insert(0, state.plan.tables[1].name.rpartition(", table")[0])
    for prefix in prefixes:
        if not Table.objects.filter(name=f"{prefix}, table {number}").exists():
            return f"{prefix}, table {number}"
    return f"Tournament {tournament.pk}, table {number}"
