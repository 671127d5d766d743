"""Bringing the record into line with a live table: corrections, bare results, and gaps."""

from collections.abc import Collection, Mapping
from dataclasses import asdict
from datetime import datetime

from audit.log import amending, entries
from audit.log.journal import timestamp
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require
from audit.problems import INVALID, NOT_FOUND
from payouts import protection
from payouts.books import Kind
from payouts.currency import money_refusal
from payouts.models import PostingKind

from ..gameplay import starting, table_status
from ..gameplay.hand_log import UNVERIFIED, seat_data, summary_data
from ..models import Table
from ..problems import HAND_IN_PLAY, NOT_IN_HAND, OUT_OF_RANGE, SEAT_IN_HAND
from ..promotions import drops, withdrawing
from ..rules.pots import divide
from ..rules.promotions.drop import drop_due
from ..seats import readiness
from ..state.table_state import TableState
from ..wagers import carried_pots
from . import chips


def correct_hand(
    state: TableState,
    number: int,
    reason: str,
    moved: Mapping[int, int],
    *,
    earlier_awards: Collection[int] = (),
    earlier_corrections: Collection[int] = (),
) -> None:
    """Add to a paid hand's record. ``moved`` is what each seat gained, if any chips moved.

    It must name the awards and corrections that those seats have had already. Any claim that the
    hand has on a promotion is taken back.
    """
    require(state.actor, Permission.AMEND_RECORD)
    state.require_kind(Table.Kind.LIVE, "A correction")
    closed = entries.first_of_hand(number, EntryKind.HAND_CLOSED)
    if closed is None or closed.chain != state.journal.chain:
        raise NOT_FOUND(f"This table has no paid hand {number}.")
    accounts = {seat["seat"]: seat["account"] for seat in closed.data["seats"]}
    for seat in map(state.seat, moved):
        if accounts.get(seat.number) != seat.account_id:
            raise NOT_IN_HAND(f"Whoever is in seat {seat.number} was not in hand {number}.")
        if state.in_hand(seat):
            raise SEAT_IN_HAND(f"Seat {seat.number} is in a hand. Wait until it has been paid.")
    amending.require_earlier_named(
        state.actor, number, moved, awards=earlier_awards, corrections=earlier_corrections
    )
    withdrawing.withdraw_hand(state.journal, number, f"The hand was corrected: {reason}")
    data = {"reason": reason, "chips_moved": bool(moved)}
    state.journal.write(EntryKind.HAND_CORRECTED, data, hand=number)
    state.post(PostingKind.CORRECTION, _balanced_legs(state, moved), hand=number)


def record_result(
    state: TableState,
    nets: Mapping[int, int],
    carry: int = 0,
    rake: int = 0,
    promotional_drop: int = 0,
) -> None:
    """Record a hand that was played without the software. Only its money is known."""
    require(state.actor, Permission.DEAL)
    state.require_dealer("Recording a result")
    state.require_running()
    _require_no_hand(state)
    table = state.table
    table_status.require_dealing(state)
    for number, net in sorted(nets.items()):
        player = state.seat(number).player
        if player and net:
            protection.require_admitted(player, f"win or loss for seat {number}")
    if carry and not (state.game.carries or state.game.next_deal):
        raise INVALID(f"{state.game.name} carries no pot.")
    carried_in = carried_pots.pot_to_play_for(state)
    if rake:
        state.require_cash_game("A rake")
    if rake and state.game.banked:
        raise INVALID(f"{state.game.name} is not raked.")
    drop = drops.drop_at(table)
    drops.check_entered(
        promotional_drop, drop_due(drop, None, len(nets), state.chip) if drop else 0
    )
    dropped = drops.as_closed(drop, promotional_drop)
    legs = _balanced_legs(state, nets, carry - carried_in, rake, promotional_drop)
    legs |= drops.legs_of(dropped, table.pk)
    seats = [state.seat(number) for number in sorted(nets)]
    shares = divide(rake, sorted(nets)) if nets else {}
    data = summary_data(state, UNVERIFIED, timestamp(state.now)) | {
        **dropped,
        "carried": carried_in,
        "carry": carry,
        "rake": rake,
        "pot": sum(net for net in nets.values() if net > 0),
        "bank": legs[state.account(Kind.HOUSE)],
        "seats": [
            seat_data(seat, seat.account.balance, nets[seat.number]) | {"paid": shares[seat.number]}
            for seat in seats
        ],
    }
    if not state.game.banked and len(readiness.ready_seats(state)) > 1:
        lineup = starting.next_lineup(state, blinds=state.game.has_blinds)
        table.positions = asdict(lineup.positions)
        table.next_button = None
    table.last_hand = starting.next_hand_number()
    table.replaces = None
    state.post(PostingKind.SETTLEMENT, legs, hand=table.last_hand)
    state.journal.write(EntryKind.HAND_CLOSED, data, hand=table.last_hand)
    carried_pots.carry_on(state, tuple(sorted(nets)), carry)
    jack = "jackpot" if carry and state.game.next_deal else None
    table.carryover = table.carryover | {"next": jack}


def record_gap(
    state: TableState, began: datetime, ended: datetime, reason: str, stacks: Mapping[int, int]
) -> None:
    """Record when play went on while the service was away, and recount every stack."""
    require(state.actor, Permission.AMEND_RECORD)
    state.require_kind(Table.Kind.LIVE, "Recording a gap")
    _require_no_hand(state)
    if not began < ended <= state.now:
        raise INVALID("A gap ends after it begins, and not in the future.")
    if uncounted := sorted(set(state.seats) - set(stacks)):
        raise INVALID(f"Recount every seat. Missing: {', '.join(map(str, uncounted))}.")
    data = {"began": timestamp(began), "ended": timestamp(ended), "reason": reason}
    state.journal.write(EntryKind.TABLE_GAP, data)
    for number, counted in sorted(stacks.items()):
        chips.set_stack(state, number, counted)


def _require_no_hand(state: TableState) -> None:
    if state.in_play:
        raise HAND_IN_PLAY(
            f"Hand {state.in_play.number} is in play. Finish it, or have it made void."
        )


def _balanced_legs(
    state: TableState, nets: Mapping[int, int], to_carry: int = 0, rake: int = 0, drop: int = 0
) -> dict[str, int]:
    """Return the legs for these gains and losses. Only a bank can make up a difference.

    At a banked table it first posts any chips that a loser must have brought. The legs of a
    promotional ``drop`` are the caller's to add.
    """
    difference = sum(nets.values()) + to_carry + rake + drop
    if difference and not state.game.banked:
        raise money_refusal(
            OUT_OF_RANGE,
            "What is won and what is lost differ by {difference}.",
            difference=abs(difference),
        )
    for number, net in nets.items():
        chips.cover_wager(state, state.seat(number), -net)
    legs = {state.seats[number].account_id: net for number, net in nets.items()}
    legs[state.account(Kind.RAKE)] = rake
    return legs | {state.account(Kind.HOUSE): -difference, state.account(Kind.CARRY): to_carry}
