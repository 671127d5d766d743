"""Which hand a live table has still to move chips for."""

from audit.actors import Role

from ..gameplay import settling
from ..state.table_state import TableState
from .last_hand import last_hand, was_dealt_in
from .pay_list import Extras, PayList, pay_list
from .side_bet_view import SideBetView


def pay_list_view(state: TableState, side_bet: SideBetView | None) -> PayList | None:
    """Show the pay list of the hand that awaits payment, or that a supervisor has just voided."""
    if not state.table.is_live:
        return None
    in_play = state.in_play
    if in_play is None:
        return _after_supervisors_void(state)
    result = in_play.hand.result
    if result is None:
        return None
    charges = settling.time_charges(state, in_play, result)
    extras = Extras(in_play.side_bets, side_bet.hits if side_bet else (), charges)
    return pay_list(in_play.number, in_play.hand, result, extras)


def _after_supervisors_void(state: TableState) -> PayList | None:
    """List what goes back after a void that closed the hand with the chips still out.

    A dealer who closes a void hand has confirmed their return.
    """
    finished = last_hand(state) if state.table.replaces else None
    if finished is None or finished.closed.content["actor"]["role"] == Role.DEALER:
        return None
    hand = finished.replayed
    if hand.result is None or hand.result.status != "void":
        return None
    side_bets = {bet["seat"]: bet["amount"] for bet in finished.started.data["side_bets"]}
    listed = pay_list(
        finished.started.content["hand"], hand, hand.result, Extras(side_bets, (), {})
    )
    stayed = {seat.number for seat in state.seats.values() if was_dealt_in(state, seat)}
    listed.seats = [pay for pay in listed.seats if pay.seat in stayed]
    listed.posted = True
    return listed if stayed else None
