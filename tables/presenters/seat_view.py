"""A table's occupied seats, as one viewer may see them."""

from functools import partial

from audit.actors import STAFF
from audit.presenters.answers import Answer

from ..gameplay import settling
from ..models import Seat
from ..state.table_state import TableState
from ..wagers import loss_limits
from .last_hand import was_dealt_in
from .side_bet_view import UnpaidPrize, unpaid_prizes


class SeatView(Answer):
    """An occupied seat."""

    seat: int
    guest: bool
    player: int | None
    """Told to staff, and to the player."""
    name: str | None
    """Told to staff, and to the player."""
    stack: int
    """The chips in front of the seat, less what it has put into the hand in play."""
    in_hand: bool
    sitting_out: bool
    leaving: bool
    owes_small_blind: bool
    owes_big_blind: bool
    waits_for_big_blind: bool
    straddles: bool
    time_bank_seconds: float
    ante: int | None
    """Placed in the betting window that is open: 0 if the seat skips this round."""
    side_bet: bool
    """In the hand in play, or in the betting window."""
    time_charge: int
    """What the seat pays for its time as the hand in play is paid."""
    stopped: bool
    """Told to staff, and to the player: a self-exclusion or a loss limit keeps the seat out."""
    must_agree: str | None = None
    """`moved` or `stakes_changed`: the seat sits out until its player agrees, by coming back."""
    vouched: bool = True
    """The player has given their PIN for this seat. If not, no kiosk sees its cards or plays it."""
    drawn: int | None = None
    """At a live table, told to staff and to the player: what the sitting drew from the account.

    Chips handed in beyond it are held for a supervisor's signature.
    """
    sitting: int = 0
    """Names this occupant's stay in the seat. Whoever sits there next has another number."""
    dealt_in: bool = False
    """This occupant played the view's `hand`. If not, its cards and result are somebody else's."""
    unpaid_prizes: list[UnpaidPrize] = []
    """At a live table, told to staff and to the player: jackpots that are not paid in chips."""
    side_stakes: dict[str, int] = {}
    """Placed with `ante` on side bets at fixed odds. Once dealt, they are in the view's `hand`."""


def seat_views(state: TableState) -> list[SeatView]:
    """Show each occupied seat as ``state.actor`` may see it."""
    own = state.own_seat
    prizes = unpaid_prizes(state)
    views = []
    for seat in state.seats.values():
        build = partial(_seat, state, seat, prizes.get(seat.account_id, []), is_own=seat is own)
        is_public = seat is not own and state.actor.role not in STAFF
        views.append(state.for_all_viewers(("seat", seat.number), build) if is_public else build())
    return views


def _seat(state: TableState, seat: Seat, prizes: list[UnpaidPrize], *, is_own: bool) -> SeatView:
    is_told = is_own or state.actor.role in STAFF
    player = seat.player if is_told else None
    in_play = state.in_play
    index = in_play.index_of(seat.number) if in_play else None
    put_in = in_play.hand.players[index].put_in if in_play and index is not None else 0
    side_stake = in_play.side_bets.get(seat.number, 0) if in_play else 0
    return SeatView(
        seat=seat.number,
        guest=seat.player_id is None,
        player=player.pk if player else None,
        name=player.name if player else None,
        stack=max(0, seat.account.balance - put_in - side_stake),
        in_hand=index is not None,
        sitting_out=seat.sitting_out,
        leaving=seat.leaving,
        owes_small_blind=seat.owes_small_blind,
        owes_big_blind=seat.owes_big_blind,
        waits_for_big_blind=seat.waits_for_big_blind,
        straddles=seat.straddles,
        time_bank_seconds=seat.time_bank_ms / 1000,
        ante=seat.ante,
        side_bet=bool(seat.side_bet or side_stake),
        time_charge=settling.time_charge(state, seat) if index is not None else 0,
        stopped=player is not None and loss_limits.seat_may_lose(state, seat) == 0,
        must_agree=seat.must_agree or None,
        vouched=seat.vouched,
        drawn=seat.drawn if player and state.table.is_live else None,
        sitting=seat.pk,
        dealt_in=was_dealt_in(state, seat),
        unpaid_prizes=prizes if is_told else [],
        side_stakes=seat.side_stakes if seat.ante and seat.side_stakes else {},
    )
