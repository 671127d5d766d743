"""Real chips at a live table: tips, chips taken away, and recounts."""

from audit.log import entries
from audit.log.kinds import EntryKind
from audit.policy import bounds, controls
from audit.policy.permissions import Permission, require
from payouts.books import Kind
from payouts.currency import money_refusal
from payouts.models import PostingKind
from payouts.problems import INSUFFICIENT_FUNDS

from ..gameplay import move_limits, moving
from ..models import Seat
from ..problems import ILLEGAL_ACTION, SEAT_IN_HAND, by_the_rules
from ..rules.moves import Move, Verb
from ..state.table_state import TableState


def cover_wager(state: TableState, seat: Seat, needed: int) -> None:
    """Top up a seat's recorded stack to what it needs, at a table that keeps no stacks.

    Chips that are paid there beyond those on record were brought from a pocket.
    """
    short = needed - seat.account.balance
    if short > 0 and not state.keeps_stacks:
        state.post(
            PostingKind.CHIPS_BROUGHT, {state.account(Kind.CHIPS): -short, seat.account_id: short}
        )


def tip(state: TableState, number: int, amount: int) -> None:
    """Record a tip from a seat's stack."""
    _take_from_stack(state, number, amount, PostingKind.TIP, Kind.TIPS)


def take_away(state: TableState, number: int, amount: int) -> None:
    """Record chips that a player takes off the table."""
    _take_from_stack(state, number, amount, PostingKind.CHIPS_TAKEN, Kind.CHIPS)


def _take_from_stack(
    state: TableState, number: int, amount: int, kind: PostingKind, to: Kind
) -> None:
    require(state.actor, Permission.DEAL)
    bounds.MONEY.check(amount, "An amount")
    state.require_dealer("Recording real chips")
    state.require_cash_game("Taking chips from a stack")
    seat = state.seat(number)
    if state.in_hand(seat):
        raise SEAT_IN_HAND(f"Seat {number} is in this hand. Record it once the hand is paid.")
    if controls.are_strict(state.actor):
        _require_on_record(state, seat, amount)
    cover_wager(state, seat, amount)
    state.post(kind, {seat.account_id: -amount, state.account(to): amount})


def _require_on_record(state: TableState, seat: Seat, amount: int) -> None:
    """Refuse more than a seat has bought and won, at a banked table that enters every hand."""
    if state.table.is_followed and not state.keeps_stacks and amount > seat.account.balance:
        raise money_refusal(
            INSUFFICIENT_FUNDS,
            f"Seat {seat.number} has {{most}} on record, not {{given}}. "
            "If they brought more chips, add those on first.",
            most=seat.account.balance,
            given=amount,
        )


def recount(state: TableState, number: int, counted: int) -> None:
    """Set a stack to what the dealer counts, not counting chips already bet."""
    require(state.actor, Permission.DEAL)
    state.require_dealer("A recount")
    state.require_running()
    set_stack(state, number, counted)


def set_stack(state: TableState, number: int, counted: int) -> None:
    """Set a stack to what was counted, and post the difference as a variance."""
    seat = state.seat(number)
    in_play = state.in_play
    index = in_play.index_of(number) if in_play else None
    recorded = seat.account.balance
    hand_number = None
    if in_play and index is not None:
        if in_play.hand.result:
            raise SEAT_IN_HAND("The hand is decided. Confirm its payment, and then recount.")
        # Not every recount is a move, so these are bounded apart.
        recounts = len(entries.of_hand(in_play.number, EntryKind.SEAT_RECOUNTED))
        if recounts >= move_limits.MOST_RECOUNTS:
            raise ILLEGAL_ACTION(f"This hand has had {recounts} recounts. Wait until it is paid.")
        player = in_play.hand.players[index]
        recorded -= player.put_in + in_play.side_bets.get(number, 0)
        hand_number = in_play.number
        # Chips added during the hand are counted with the rest, but still do not play in it.
        playing = max(0, counted - (recorded - player.stack))
        if playing != player.stack:
            with by_the_rules():
                moving.make_move(state, in_play, Move(Verb.RECOUNT, index, playing))
    data = {"seat": number, "recorded": recorded, "counted": counted}
    state.journal.write(EntryKind.SEAT_RECOUNTED, data, hand=hand_number)
    legs = {seat.account_id: counted - recorded, state.account(Kind.VARIANCE): recorded - counted}
    state.post(PostingKind.RECOUNT, legs, hand=hand_number)
