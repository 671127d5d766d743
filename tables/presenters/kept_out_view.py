"""Why the viewer's seat is not being dealt in, and what its player can do about that."""

from datetime import datetime
from typing import Literal

from audit import days
from audit.presenters.answers import Answer
from payouts import protection

from ..gameplay.clocks import TIMEOUTS_TO_SIT_OUT
from ..models import Seat, Table
from ..seats import leaving, readiness
from ..state.table_state import TableState
from ..wagers import loss_limits


class KeptOutView(Answer):
    """The first thing that stands between the viewer's seat and a hand."""

    reason: Literal[
        "floor_called",
        "shut_out",
        "loss_limit",
        "limit_in_use",
        "moved",
        "stakes_changed",
        "short_stack",
        "timed_out",
        "sitting_out",
        "table_closed",
        "table_paused",
        "awaiting_approval",
        "too_few_players",
        "awaiting_big_blind",
        "hand_in_play",
    ]
    """`limit_in_use`: what is left of the loss limit is taken up by chips at other tables."""
    way_out: Literal["come_back", "add_chips", "leave", "wait"]
    chips_needed: int | None = None
    """`short_stack`: the least to add."""
    players_needed: int | None = None
    """`too_few_players`: how many more must be ready."""
    until: datetime | None = None
    """`loss_limit`: when the next gaming day begins."""
    cashed_out_at: datetime | None = None
    """When the seat is given up, and its chips go back to the account, if nothing changes."""


def kept_out_view(state: TableState) -> KeptOutView | None:
    """Say why the viewer is not being dealt in. ``None`` if they are, or have no seat."""
    seat = state.own_seat
    if seat is None:
        return None
    if state.table.floor_call:
        return KeptOutView(reason="floor_called", way_out="wait")
    if state.in_hand(seat):
        return None
    if state.table.tournament:  # Everybody with chips is dealt in. `steering` tells of any wait.
        return KeptOutView(reason="hand_in_play", way_out="wait") if state.in_play else None
    view = _by_protection(state, seat) or _by_the_seat(state, seat) or _by_the_table(state, seat)
    if view:
        view.cashed_out_at = leaving.abandoned_at(state, seat)
    return view


def _by_protection(state: TableState, seat: Seat) -> KeptOutView | None:
    """Look for an exclusion or a loss limit, which neither chips nor coming back would help."""
    left = loss_limits.seat_may_lose(state, seat)
    least = 1 if state.table.is_live else max(state.chip, readiness.least_stack(state))
    if seat.player is None or left is None or left >= least:
        return None
    if protection.is_shut_out(seat.player):
        return KeptOutView(reason="shut_out", way_out="leave")
    if (loss_limits.player_may_lose(seat.player) or 0) >= least:
        return KeptOutView(reason="limit_in_use", way_out="leave")
    return KeptOutView(reason="loss_limit", way_out="leave", until=days.end_of(days.today()))


def _by_the_seat(state: TableState, seat: Seat) -> KeptOutView | None:
    if seat.must_agree == Seat.Change.MOVED:
        return KeptOutView(reason="moved", way_out="come_back")
    if seat.must_agree:
        return KeptOutView(reason="stakes_changed", way_out="come_back")
    if state.keeps_stacks and (short := readiness.least_stack(state) - seat.account.balance) > 0:
        whole_chips = short + -short % state.chip
        return KeptOutView(reason="short_stack", way_out="add_chips", chips_needed=whole_chips)
    if seat.sitting_out and seat.timeouts >= TIMEOUTS_TO_SIT_OUT:
        return KeptOutView(reason="timed_out", way_out="come_back")
    if seat.sitting_out:
        return KeptOutView(reason="sitting_out", way_out="come_back")
    return None


def _by_the_table(state: TableState, seat: Seat) -> KeptOutView | None:
    table = state.table
    if table.status == Table.Status.PAUSED:
        return KeptOutView(reason="table_paused", way_out="wait")
    if table.status != Table.Status.OPEN:
        return KeptOutView(reason="table_closed", way_out="leave")
    if table.setup_request:
        return KeptOutView(reason="awaiting_approval", way_out="wait")
    if state.in_play and seat.waits_for_big_blind and seat.owes_big_blind:
        return KeptOutView(reason="awaiting_big_blind", way_out="come_back")
    if state.in_play:
        return KeptOutView(reason="hand_in_play", way_out="wait")
    if (
        table.is_followed
        and (needed := state.game.seats[0] - len(readiness.ready_seats(state))) > 0
    ):
        return KeptOutView(reason="too_few_players", way_out="wait", players_needed=needed)
    return None
