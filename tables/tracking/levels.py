"""Changing how much of a live table's play the dealer enters."""

from collections.abc import Mapping

from audit.log.kinds import EntryKind
from audit.policy import bounds
from audit.policy.permissions import Permission, require
from audit.problems import INVALID
from payouts.books import Kind
from payouts.models import PostingKind

from ..models import Table
from ..problems import HAND_IN_PLAY, INVALID_SETUP, WRONG_LEVEL
from ..state.table_state import TableState
from ..wagers.carried_pots import carried_pot


def set_level(state: TableState, level: str, stacks: Mapping[int, int] | None = None) -> None:
    """Set a table's level of tracking, between hands. Setting the level that it has does nothing.

    Going to ``full`` takes ``stacks``, a count of every seat's chips, as the books have none.
    """
    require(state.actor, Permission.SET_UP_TABLES)
    table = state.table
    if level not in Table.Tracking.values:
        raise INVALID(f"A level of tracking is one of: {', '.join(Table.Tracking.values)}.")
    if stacks and (level != Table.Tracking.FULL or table.is_followed):
        raise INVALID("Stacks are counted only as a table goes to full tracking.")
    if level == table.tracking:
        return
    _require_changeable(state, level)
    state.journal.write(EntryKind.TABLE_TRACKING, {"from": str(table.tracking), "to": str(level)})
    if level == Table.Tracking.FULL:
        _count_stacks(state, stacks or {})
    if Table.Tracking.FULL in (level, table.tracking):
        table.unfollowed = None
        table.called_clock = None
        table.streak = None
        table.replaces = None
        table.last_hand = None
        table.carryover = {}
    table.tracking = level


def require_unfollowed(state: TableState, what: str) -> None:
    """Refuse at a table whose hands are followed. ``what`` names the command in the refusal."""
    state.require_kind(Table.Kind.LIVE, what)
    if state.table.is_followed:
        raise WRONG_LEVEL(f"{what} is for a table that tracks only seats or results.")


def _require_changeable(state: TableState, level: str) -> None:
    state.require_kind(Table.Kind.LIVE, "A level of tracking")
    state.require_cash_game("Changing the level of tracking")
    if state.table.is_rated:
        raise WRONG_LEVEL("A rated table records no hands, so it has no level of tracking.")
    if state.game.banked and level != Table.Tracking.FULL:
        raise INVALID_SETUP(
            f"{state.game.name} has no pot or rake, so it is tracked in full. "
            "To enter no hands, set up a rated table."
        )
    if state.in_play:
        raise HAND_IN_PLAY(
            f"Hand {state.in_play.number} is in play. Change the level once it has been paid."
        )
    if carried_pot(state):
        raise HAND_IN_PLAY("A pot is being carried. Change the level once it has been won.")


def _count_stacks(state: TableState, stacks: Mapping[int, int]) -> None:
    """Set each seat's account to its chips. The difference was won or lost in unfollowed hands."""
    if uncounted := sorted(set(state.seats) - set(stacks)):
        seats = ", ".join(f"seat {number}" for number in uncounted)
        raise INVALID(f"Full tracking starts from a count of every stack. Count {seats}.")
    legs = {}
    for number, counted in sorted(stacks.items()):
        seat = state.seat(number)
        bounds.MONEY_OR_NONE.check(counted, f"The stack of seat {number}")
        legs[seat.account_id] = counted - seat.account.balance
        state.journal.write(EntryKind.SEAT_COUNTED, {"seat": number, "counted": counted})
    legs[state.account(Kind.CHIPS)] = -sum(legs.values())
    state.post(PostingKind.UNFOLLOWED_PLAY, legs)
