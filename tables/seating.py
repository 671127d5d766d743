"""Taking a seat, adding chips to it, and sitting out."""

from collections.abc import Collection
from dataclasses import dataclass

from audit.actors import Role
from audit.problems import FORBIDDEN, INVALID, NOT_FOUND
from payouts import books, players, protection
from payouts.books import Kind
from payouts.currency import show
from payouts.models import Account, Player

from . import exposure, waiting
from .desk import Desk
from .models import Seat, Sitting, Table
from .problems import (
    ALREADY_SEATED,
    ILLEGAL_ACTION,
    NOT_OPEN,
    OUT_OF_RANGE,
    SEAT_TAKEN,
)

ACCOUNT, CASH, CHIPS = PAID_IN = ("account", "cash", "chips")


@dataclass(frozen=True, slots=True)
class Payment:
    amount: int
    paid_in: str = ACCOUNT
    # At a live table, the player's own PIN lets the dealer draw on the account.
    pin: str | None = None
    attempt: str = ""


def sit_down(
    desk: Desk,
    payment: Payment,
    number: int | None = None,
    card: str | None = None,
    *,
    waits_for_big_blind: bool = False,
) -> None:
    """Seat the kiosk's player; or, for a dealer, the holder of ``card`` or else a guest."""
    _require_buyer(desk, payment, "Seating a player")
    player = _sitter(desk, card)
    source = _source(desk, payment, player)
    seat = take_seat(desk, player, number)
    if payment.amount < desk.table.min_buy_in:
        least, given = show(desk.table.min_buy_in), show(payment.amount)
        raise OUT_OF_RANGE(f"The least buy-in is {least}, not {given}.")
    seat.waits_for_big_blind = waits_for_big_blind
    _buy_chips(desk, seat, "buy_in", source, payment.amount)


def take_seat(desk: Desk, player: Player | None, number: int | None) -> Seat:
    """A seat with no chips yet. One that is held goes only to whoever it is held for."""
    table = desk.table
    if table.status not in (Table.Status.OPEN, Table.Status.PAUSED):
        raise NOT_OPEN(f"The table is {table.status}.")
    if player and (taken := desk.seat_of(player.pk)):
        raise ALREADY_SEATED(f"That player is in seat {taken.number} already.")
    if player:
        protection.require_admitted(players.find_player(player.pk, lock=True), "seat")
    holds = waiting.call(desk)
    own = [
        n
        for n, w in holds.items()
        if (w.player_id == player.pk if player else w.guest and n == number)
    ]
    hold = holds.pop(own[0]) if own else None
    seat = add_seat(desk, _free_seat(desk, number or next(iter(own), None), holds), player)
    waiting.note_seated(desk, seat.player_id, hold)
    # A newcomer to a running game pays as one who missed the big blind, so that leaving and
    # sitting down again is no way round it.
    seat.owes_big_blind = desk.game.has_blinds and bool(table.positions or desk.play)
    return seat


def add_seat(desk: Desk, number: int, player: Player | None) -> Seat:
    name = books.account_name(Kind.SEAT, desk.next_serial())
    seat = Seat.objects.create(
        table=desk.table,
        number=number,
        player=player,
        account=Account.objects.create(name=name, kind=Kind.SEAT),
        time_bank_ms=1000 * desk.table.time_bank_seconds,
    )
    if player:
        Sitting.objects.create(account_id=name, player=player, began=desk.now)
    desk.seats = dict(sorted((desk.seats | {number: seat}).items()))
    desk.journal.write("seat.taken", {"seat": number, "player": seat.player_id, "account": name})
    return seat


def add_on(desk: Desk, number: int, payment: Payment) -> None:
    """Chips added during a hand post at once, and play from the next hand."""
    _require_buyer(desk, payment, "Adding on")
    seat = desk.controlled_seat(number, "Adding on")
    _buy_chips(desk, seat, "add_on", _source(desk, payment, seat.player), payment.amount)


def lend(desk: Desk, number: int, payment: Payment) -> None:
    """Open stakes: chips for the hand in play, from the account, or for a guest's cash."""
    seat = desk.seats[number]
    source = _source(desk, payment, seat.player) if seat.player else desk.account(Kind.CASH)
    _check_buying(seat, payment.amount, "borrowing")
    legs = {source: -payment.amount, seat.account_id: payment.amount}
    desk.post("borrowing", legs, hand=desk.table.hand)


def set_straddle(desk: Desk, number: int, *, straddles: bool) -> None:
    """The seat straddles once, the next time that it follows the age or another straddle."""
    seat = desk.controlled_seat(number, "Straddling")
    if not any("blind" in entry["stakes"] for entry in desk.table.games):
        raise ILLEGAL_ACTION("Straddles are for five-card draw, which this table does not play.")
    seat.straddles = straddles
    desk.journal.write("seat.straddles", {"seat": number, "straddles": straddles})


def sit_out(desk: Desk, number: int) -> None:
    """The hand in play goes on; the seat misses the next."""
    seat = desk.controlled_seat(number, "Sitting a player out")
    if not seat.sitting_out:
        seat.sitting_out, seat.ante = True, None
        desk.journal.write("seat.sat_out", {"seat": number, "cause": "asked"})


def come_back(desk: Desk, number: int, *, waits_for_big_blind: bool = False) -> None:
    if not desk.table.is_live and desk.actor.role != Role.PLAYER:
        raise FORBIDDEN("Coming back stakes the player's money, so only the player may do it.")
    seat = desk.controlled_seat(number, "Bringing a player back")
    seat.sitting_out = seat.leaving = False
    seat.timeouts, seat.waits_for_big_blind = 0, waits_for_big_blind
    desk.journal.write("seat.came_back", {"seat": number, "waits": waits_for_big_blind})


def _require_buyer(desk: Desk, payment: Payment, what: str) -> None:
    if desk.table.is_live or desk.actor.role != Role.PLAYER:
        desk.require_dealer(what)
    elif payment.paid_in != ACCOUNT:
        desk.require_kind(Table.Kind.LIVE, f"Paying in {payment.paid_in}")


def _sitter(desk: Desk, card: str | None) -> Player | None:
    if desk.actor.player:
        player = players.find_player(desk.actor.player)
        if card not in (None, player.card):
            raise FORBIDDEN("That card is not the card of the player signed in at this kiosk.")
        return player
    found = Player.objects.filter(card=card).first()
    if card and found is None:
        raise NOT_FOUND(f"No player has card {card}.")
    return found


def _source(desk: Desk, payment: Payment, player: Player | None) -> str:
    if payment.paid_in != ACCOUNT or not payment.amount:
        return desk.account(Kind.CASH if payment.paid_in == CASH else Kind.CHIPS)
    if player is None:
        raise INVALID("A guest has no account. Set paid_in to cash or chips.")
    if desk.actor.role != Role.PLAYER:
        if payment.pin is None:
            raise INVALID("Drawing on an account needs the player's pin.")
        players.check_pin(desk.actor, player.card, payment.pin, payment.attempt)
    return players.account_of(player.pk)


def _free_seat(desk: Desk, wanted: int | None, held: Collection[int]) -> int:
    count = desk.table.seat_count
    free = [n for n in range(1, count + 1) if n not in desk.seats and n not in held]
    if wanted and wanted > count:
        raise NOT_FOUND(f"The table has seats 1 to {count}, and no seat {wanted}.")
    if wanted in held:
        raise SEAT_TAKEN(f"Seat {wanted} is held for somebody on the waiting list.")
    if not free:
        raise SEAT_TAKEN(
            "The table is full" + ", with the seats held for its list" * bool(held) + "."
        )
    if wanted and wanted not in free:
        raise SEAT_TAKEN(f"Seat {wanted} is taken. Free: {', '.join(map(str, free))}.")
    return wanted or free[0]


def _buy_chips(desk: Desk, seat: Seat, kind: str, source: str, amount: int) -> None:
    most = desk.table.max_buy_in
    if most and seat.account.balance + amount > most:
        room = max(0, most - seat.account.balance)
        raise OUT_OF_RANGE(
            f"A stack may be bought up to {show(most)}, "
            f"so at most {show(room)}, not {show(amount)}."
        )
    books.check_ceiling(seat.account.balance + amount)
    _check_buying(seat, amount, "buy-in")
    desk.post(kind, {source: -amount, seat.account_id: amount}, player=seat.player_id)
    if source == desk.account(Kind.CASH):
        protection.count_cash(desk.journal, seat.player_id, cash_in=amount)


def _check_buying(seat: Seat, amount: int, what: str) -> None:
    if seat.player_id:
        exposure.check_buying(players.find_player(seat.player_id, lock=True), amount, what)
