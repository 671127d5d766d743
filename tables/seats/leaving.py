"""Giving up a seat: when asked, when the table closes, and when the seat is abandoned."""

from datetime import datetime, timedelta

from audit.actors import SYSTEM, Actor
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require
from payouts import players, protection
from payouts.books import Kind
from payouts.currency import money_refusal
from payouts.models import PostingKind

from ..models import Seat, Sitting, Table
from ..problems import OUT_OF_RANGE, SEAT_IN_HAND
from ..state.table_state import TableState
from ..wagers import carried_pots
from ..wagers.held_chips import HandIn
from . import readiness


def leave(state: TableState, number: int, *, after_hand: bool = False, handed_in: int = 0) -> None:
    """Cash out a seat on request, or mark it to leave after the hand that it is in.

    ``handed_in`` is the chips that a live player gives the dealer, to be credited to their account.
    Whatever is beyond what the sitting drew from it is held for a supervisor's signature.
    """
    require(state.actor, Permission.LEAVE_SEAT)
    state.require_cash_game("Cashing out")
    if state.table.is_live:
        state.require_dealer("Cashing out")
    if handed_in:
        state.require_kind(Table.Kind.LIVE, "Handing in chips")
    if after_hand:
        state.require_kind(Table.Kind.ELECTRONIC, "Leaving after the hand")
    seat = state.controlled_seat(number, "Cashing out")
    if not state.table.is_followed:
        close_unfollowed_play(state, seat, handed_in)
    if not state.in_hand(seat):
        cash_out(state, seat, handed_in if state.table.is_live else None, "asked")
    elif after_hand:
        seat.leaving = True
        state.journal.write(EntryKind.SEAT_LEAVING, {"seat": number})
    else:
        later = "" if state.table.is_live else ", or send after_hand"
        raise SEAT_IN_HAND(f"Seat {number} is in this hand. Wait until it has been paid{later}.")


def cash_out(
    state: TableState, seat: Seat, credit: int | None, cause: str, actor: Actor | None = None
) -> None:
    """Empty and free a seat. ``credit``, or else all, goes to the account; the rest walks away."""
    if credit and seat.player_id is None:
        raise OUT_OF_RANGE("A guest has no account. The cashier redeems a guest's chips.")
    if len(state.seats) <= 2:
        carried_pots.break_table(state)
    elif state.table.carryover.get("buck") == seat.number:
        state.table.carryover = state.table.carryover | {"buck": None}
    stack = seat.account.balance
    credit = stack if credit is None else credit
    if credit > stack and state.table.is_followed:
        advice = "Recount, or add on, first."
        if not state.keeps_stacks:
            advice = "If they brought more chips, add those on first."
        raise money_refusal(
            OUT_OF_RANGE,
            f"{{given}} is more than the recorded stack, {{most}}. {advice}",
            given=credit,
            most=stack,
        )
    legs = {seat.account_id: -stack, state.account(Kind.CHIPS): stack - credit}
    if seat.player_id:
        returned = min(credit, seat.drawn) if state.table.is_live else credit
        legs[players.account_of(seat.player_id)] = returned
        if rest := credit - returned:
            legs[HandIn.hold(state, seat.player_id, rest, returned=returned)] = rest
    state.post(PostingKind.CASH_OUT, legs, actor=actor)
    data = {"seat": seat.number, "player": seat.player_id, "cause": cause}
    state.journal.write(EntryKind.SEAT_LEFT, data, actor=actor)
    Sitting.objects.filter(account=seat.account_id).update(ended=state.now)
    remove_seat(state, seat)
    if len(state.seats) < 2:
        state.table.positions = state.table.next_button = None


def remove_seat(state: TableState, seat: Seat) -> None:
    """Free a seat that is in no hand. Its chips, and its entry in the log, are the caller's."""
    if state.in_play:
        state.in_play.debts = [
            (number, owes_small, owes_big)
            for number, owes_small, owes_big in state.in_play.debts
            if number != seat.number
        ]
    state.turns = [turn for turn in state.turns if turn.seat != seat.number]
    del state.seats[seat.number]
    seat.delete()


def close_unfollowed_play(state: TableState, seat: Seat, shown: int) -> None:
    """Bring a seat's account, which has what it bought, to the chips that it has ``shown``.

    Nobody followed where the rest went, so a loss limit counts it as lost.
    """
    won = shown - seat.account.balance
    state.post(PostingKind.UNFOLLOWED_PLAY, {seat.account_id: won, state.account(Kind.CHIPS): -won})


def note_idle_seats(state: TableState) -> None:
    """Record since when each seat has been idle.

    A seat is idle if it cannot be dealt in, or has nobody to play against.
    """
    ready = {seat.number for seat in readiness.ready_seats(state)}
    playing = ready if len(ready) >= state.game.seats[0] else ()
    for number, seat in state.seats.items():
        if number in playing:
            seat.idle_since = None
        elif seat.idle_since is None:
            seat.idle_since = state.now


def _cashes_out_by_itself(state: TableState) -> bool:
    return not (state.table.is_live or state.table.tournament)


def abandoned_at(state: TableState, seat: Seat) -> datetime | None:
    """Return when an idle seat at an electronic table counts as abandoned, if it will."""
    if not _cashes_out_by_itself(state) or seat.idle_since is None or state.in_hand(seat):
        return None
    return seat.idle_since + timedelta(seconds=state.table.abandon_seconds)


def clear_seats(state: TableState, *, abandoned: bool) -> None:
    """Cash out whoever is done at an electronic table. Accounts lock in order.

    Seats that have been idle too long go only if ``abandoned`` is set.
    """
    if not _cashes_out_by_itself(state):
        return
    note_idle_seats(state)
    closing = state.table.status == Table.Status.CLOSING and state.in_play is None
    if closing:
        carried_pots.break_table(state)
    between_hands = [seat for seat in state.seats.values() if not state.in_hand(seat)]
    for seat in sorted(between_hands, key=lambda seat: players.account_of(seat.player_id or 0)):
        due = abandoned_at(state, seat)
        if closing or seat.leaving:
            cash_out(state, seat, None, "closed" if closing else "asked", SYSTEM)
        elif seat.player and protection.is_shut_out(seat.player):
            cash_out(state, seat, None, "excluded", SYSTEM)
        elif abandoned and due and due <= state.now:
            cash_out(state, seat, None, "abandoned", SYSTEM)
