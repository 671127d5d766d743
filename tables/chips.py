"""Real chips at a live table: tips, chips taken away, and recounts."""

from payouts.books import Kind

from . import hands
from .desk import Desk
from .models import Seat
from .problems import SEAT_IN_HAND, by_the_rules
from .rules.moves import Move, Verb


def cover_wager(desk: Desk, seat: Seat, needed: int) -> None:
    """A live banked table keeps no count of stacks: chips put down were brought from a pocket."""
    short = needed - seat.account.balance
    if short > 0 and desk.table.is_live and desk.game.banked:
        desk.post("chips_brought", {desk.account(Kind.CHIPS): -short, seat.account_id: short})


def tip(desk: Desk, number: int, amount: int) -> None:
    _take_from_stack(desk, number, amount, "tip", Kind.TIPS)


def take_away(desk: Desk, number: int, amount: int) -> None:
    _take_from_stack(desk, number, amount, "chips_taken", Kind.CHIPS)


def _take_from_stack(desk: Desk, number: int, amount: int, kind: str, to: Kind) -> None:
    desk.require_dealer("Recording real chips")
    seat = desk.seat(number)
    if desk.in_hand(seat):
        raise SEAT_IN_HAND(f"Seat {number} is in this hand. Record it once the hand is paid.")
    cover_wager(desk, seat, amount)
    desk.post(kind, {seat.account_id: -amount, desk.account(to): amount})


def recount(desk: Desk, number: int, counted: int) -> None:
    """Set a stack to what the dealer counts, not counting chips already bet."""
    desk.require_dealer("A recount")
    desk.require_running()
    set_stack(desk, number, counted)


def set_stack(desk: Desk, number: int, counted: int) -> None:
    seat, play = desk.seat(number), desk.play
    index = play.index_of(number) if play else None
    recorded, hand_number = seat.account.balance, None
    if play and index is not None:
        if play.hand.result:
            raise SEAT_IN_HAND("The hand is decided. Confirm its payment, and then recount.")
        player = play.hand.players[index]
        recorded -= player.put_in + play.side_bets.get(number, 0)
        hand_number = play.number
        # Chips added during the hand are counted with the rest, but still do not play in it.
        playing = max(0, counted - (recorded - player.stack))
        if playing != player.stack:
            with by_the_rules():
                hands.make_move(desk, play, Move(Verb.RECOUNT, index, playing))
    data = {"seat": number, "recorded": recorded, "counted": counted}
    desk.journal.write("seat.recounted", data, hand=hand_number)
    legs = {seat.account_id: counted - recorded, desk.account(Kind.VARIANCE): recorded - counted}
    desk.post("recount", legs, hand=hand_number)
