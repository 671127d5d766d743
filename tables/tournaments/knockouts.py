"""Players going out: by a hand that the service followed, or on a dealer's word."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require
from audit.problems import INVALID
from payouts import players
from payouts.currency import show_chips

from ..models import Entrant, Seat, Tournament
from ..problems import HAND_IN_PLAY, TOURNAMENT_STAGE
from ..rules.tournaments.results import Cause, Exit
from ..state.table_state import TableState
from . import seats, stages
from .state import TournamentState

# How long a player with no chips has to rebuy. At a live table they must walk to the cage.
_TO_REBUY = {"electronic": timedelta(seconds=30), "live": timedelta(minutes=5)}


@dataclass(frozen=True)
class Out:
    """A seat that a dealer says is out, the seats that won its last chips, and what it had."""

    seat: int
    by: Sequence[int] = ()
    stack: int = 0  # At the start of the hand. It orders those who go out together.


def collect(state: TournamentState) -> None:
    """Take in the knockouts that the tables have noted, in the order in which their hands ended."""
    tables = [state.table(number) for number in sorted(state.plan.with_knockouts)]
    state.plan.with_knockouts.clear()
    collect_at(state, tables)


def collect_at(state: TournamentState, tables: Sequence[TableState]) -> None:
    noted = [
        (seat.knockout, table, seat)
        for table in tables
        for seat in table.seats.values()
        if seat.knockout
    ]
    orders: dict[int, int] = {}
    for knockout, table, seat in sorted(noted, key=lambda each: each[0]["at"]):
        hand = knockout["hand"]
        orders[hand] = orders.get(hand) or next_order(state)
        by = tuple((state.entrant_with(account).number, won) for account, won in knockout["by"])
        ended = Exit(
            Cause.HAND, orders[hand], table.table.pk, seat.number, knockout["stack"], by, hand
        )
        seat.knockout = None
        entrant = state.entrant_with(seat.account_id)
        if seat.account.balance:  # A recount has given it chips since.
            continue
        if stages.sells_rebuys(state.tournament):
            entrant.exit = ended.as_data()
            entrant.rebuy_by = state.now + _TO_REBUY[state.terms.kind]
        else:
            put_out(state, entrant, ended)


def end_waits_to_rebuy(state: TournamentState) -> None:
    """Put out each player whose time to rebuy has run out."""
    for entrant in state.playing:
        if entrant.rebuy_by and entrant.rebuy_by <= state.now:
            _stop_waiting(state, entrant)


def decline_rebuy(state: TournamentState, number: int) -> None:
    """Put out a player who has lost their last chip, and will not rebuy."""
    require(state.actor, Permission.DECLINE_REBUYS)
    entrant = state.entrant(number)
    players.require_own(state.actor, entrant.player_id)
    if not entrant.rebuy_by:
        raise TOURNAMENT_STAGE("That entry is not waiting to rebuy.")
    _stop_waiting(state, entrant)


def record(state: TournamentState, number: int, outs: Sequence[Out]) -> None:
    """Record who went out in one hand at a live table, by its number in the tournament."""
    require(state.actor, Permission.RECORD_KNOCKOUTS)
    state.require_status(Tournament.Status.RUNNING)
    table = state.table(number)
    table.require_kind(table.table.Kind.LIVE, "Saying who is out")
    table.require_in_charge("Saying who is out")
    table.require_running()
    if state.tournament.started_at is None:
        raise TOURNAMENT_STAGE("The clock has not been started, so nobody can be out.")
    collect_at(state, [table])
    _check(state, table, outs)
    order = next_order(state)
    exits = {}
    for out in outs:
        seat = table.seats[out.seat]
        winners = (state.entrant_with(table.seats[each].account_id) for each in sorted(out.by))
        by = tuple((winner.number, 1) for winner in winners)
        exits[seat.account_id] = Exit(Cause.DEALER, order, table.table.pk, out.seat, out.stack, by)
    for account, ended in exits.items():
        entrant = state.entrant_with(account)
        put_out(state, entrant, Exit.from_data(entrant.exit) if entrant.exit else ended)
    state.note_involved()


def next_order(state: TournamentState) -> int:
    """Return the place in the order of exits of a hand that has just ended."""
    if not state.tournament.round:
        state.tournament.exits += 1
    return state.tournament.exits


def put_out(state: TournamentState, entrant: Entrant, ended: Exit) -> None:
    """End an entry. Its place and its prize follow from ``prizes.settle``."""
    seats.take_out_of_play(state, entrant, "out")
    entrant.status = Entrant.Status.OUT
    entrant.exit = ended.as_data()
    entrant.rebuy_by = None
    state.has_new_results = True
    state.log(EntryKind.TOURNAMENT_OUT, entrant, exit=entrant.exit)


def ending(
    state: TournamentState, entrant: Entrant, cause: Cause, order: int, stack: int = 0
) -> Exit:
    """Describe the end of an entry that nobody put out."""
    table, seat = state.seat_of(entrant)
    return Exit(cause, order, table.table.pk, seat.number, stack)


def _stop_waiting(state: TournamentState, entrant: Entrant) -> None:
    _, seat = state.seat_of(entrant)
    if seat.account.balance or entrant.exit is None:  # A recount has given it chips since.
        entrant.exit = entrant.rebuy_by = None
    else:
        put_out(state, entrant, Exit.from_data(entrant.exit))


def _check(state: TournamentState, table: TableState, outs: Sequence[Out]) -> None:
    numbers = {out.seat for out in outs}
    if len(numbers) < len(outs):
        raise INVALID("A seat is named twice.")
    for out in outs:
        _check_seat(state, table, table.seat(out.seat))
        for winner in out.by:
            table.seat(winner)
        if numbers & set(out.by) or len(set(out.by)) < len(out.by):
            raise INVALID("Name each winner once, and none who is out.")
        is_known = state.entrant_with(table.seats[out.seat].account_id).exit
        if state.terms.bounty and not (out.by or is_known):
            raise INVALID(f"Say who put seat {out.seat} out, as they win its bounty.")
        if len(outs) > 1 and not (out.stack or is_known):
            raise INVALID("Give what each began the hand with. The larger stack finishes higher.")
    if numbers == table.seats.keys():
        raise INVALID("Somebody at the table must have won the hand.")


def _check_seat(state: TournamentState, table: TableState, seat: Seat) -> None:
    if table.in_hand(seat):
        raise HAND_IN_PLAY(f"Seat {seat.number} is in a hand. Finish it first.")
    if state.terms.counts_chips and seat.account.balance:
        chips = show_chips(seat.account.balance)
        raise INVALID(f"Seat {seat.number} has {chips} chips. Enter the hand, or recount them.")
