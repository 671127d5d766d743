"""Taking a seat, adding chips to it, sitting out, and leaving."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from audit.actors import SYSTEM, Actor, Role
from audit.problems import FORBIDDEN, INVALID, NOT_FOUND
from payouts import books, players
from payouts.books import Kind
from payouts.models import Account, Player

from . import carried, hands
from .desk import Desk
from .models import Seat, Table
from .problems import (
    ALREADY_SEATED,
    ILLEGAL_ACTION,
    NOT_OPEN,
    OUT_OF_RANGE,
    SEAT_IN_HAND,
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
    table = desk.table
    if table.status not in (Table.Status.OPEN, Table.Status.PAUSED):
        raise NOT_OPEN(f"The table is {table.status}.")
    if player and (taken := desk.seat_of(player.pk)):
        raise ALREADY_SEATED(f"That player is in seat {taken.number} already.")
    number = _free_seat(desk, number)
    if payment.amount < table.min_buy_in:
        raise OUT_OF_RANGE(f"The least buy-in is {table.min_buy_in}, not {payment.amount}.")
    seat = add_seat(desk, number, player)
    # A newcomer to a running game pays as one who missed the big blind, so that leaving and
    # sitting down again is no way round it.
    seat.owes_big_blind = desk.game.has_blinds and bool(table.positions or desk.play)
    seat.waits_for_big_blind = waits_for_big_blind
    _buy_chips(desk, seat, "buy_in", source, payment.amount)


def add_seat(desk: Desk, number: int, player: Player | None) -> Seat:
    name = books.account_name(Kind.SEAT, desk.next_serial())
    seat = Seat.objects.create(
        table=desk.table,
        number=number,
        player=player,
        account=Account.objects.create(name=name, kind=Kind.SEAT),
        time_bank_ms=1000 * desk.table.time_bank_seconds,
    )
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


def leave(desk: Desk, number: int, *, after_hand: bool = False, handed_in: int = 0) -> None:
    if desk.table.is_live:
        desk.require_dealer("Cashing out")
    if handed_in:
        desk.require_kind(Table.Kind.LIVE, "Handing in chips")
    if after_hand:
        desk.require_kind(Table.Kind.ELECTRONIC, "Leaving after the hand")
    seat = desk.controlled_seat(number, "Cashing out")
    if not desk.in_hand(seat):
        cash_out(desk, seat, handed_in if desk.table.is_live else None, "asked")
    elif after_hand:
        seat.leaving = True
        desk.journal.write("seat.leaving", {"seat": number})
    else:
        later = "" if desk.table.is_live else ", or send after_hand"
        raise SEAT_IN_HAND(f"Seat {number} is in this hand. Wait until it has been paid{later}.")


def cash_out(
    desk: Desk, seat: Seat, credit: int | None, cause: str, actor: Actor | None = None
) -> None:
    """Empty and free a seat. ``credit``, or else all, goes to the account; the rest walks away."""
    if credit and seat.player_id is None:
        raise OUT_OF_RANGE("A guest has no account. The cashier redeems a guest's chips.")
    if len(desk.seats) <= 2:
        carried.break_table(desk)
    elif desk.table.carryover.get("buck") == seat.number:
        desk.table.carryover = desk.table.carryover | {"buck": None}
    stack = seat.account.balance
    credit = stack if credit is None else credit
    if credit > stack:
        raise OUT_OF_RANGE(
            f"{credit} is more than the recorded stack, {stack}. Recount, or add on, first."
        )
    legs = {seat.account_id: -stack, desk.account(Kind.CHIPS): stack - credit}
    if seat.player_id:
        legs[players.account_of(seat.player_id)] = credit
    desk.post("cash_out", legs, actor=actor)
    data = {"seat": seat.number, "player": seat.player_id, "cause": cause}
    desk.journal.write("seat.left", data, actor=actor)
    if desk.play:
        desk.play.debts = [debt for debt in desk.play.debts if debt[0] != seat.number]
    desk.turns = [turn for turn in desk.turns if turn.seat != seat.number]
    del desk.seats[seat.number]
    seat.delete()
    if len(desk.seats) < 2:
        desk.table.positions = desk.table.next_button = None


def cover_wager(desk: Desk, seat: Seat, needed: int) -> None:
    """A live banked table keeps no count of stacks: chips put down were brought from a pocket."""
    short = needed - seat.account.balance
    if short > 0 and desk.table.is_live and desk.game.banked:
        desk.post("chips_brought", {desk.account(Kind.CHIPS): -short, seat.account_id: short})


def note_idle_seats(desk: Desk) -> None:
    """A seat is idle if it cannot be dealt in, or has nobody to play against."""
    ready = hands.ready_seats(desk)
    playing = ready if len(ready) >= desk.game.seats[0] else []
    for seat in desk.seats.values():
        seat.idle_since = None if seat in playing else seat.idle_since or desk.now


def abandoned_at(desk: Desk, seat: Seat) -> datetime | None:
    if desk.table.is_live or seat.idle_since is None or desk.in_hand(seat):
        return None
    return seat.idle_since + timedelta(seconds=desk.table.abandon_seconds)


def clear_seats(desk: Desk, *, abandoned: bool) -> None:
    """At an electronic table, send home the chips of whoever is done. Accounts lock in order."""
    if desk.table.is_live:
        return
    note_idle_seats(desk)
    closing = desk.table.status == Table.Status.CLOSING and desk.play is None
    if closing:
        carried.break_table(desk)
    for seat in sorted(desk.seats.values(), key=lambda s: players.account_of(s.player_id or 0)):
        due = abandoned_at(desk, seat)
        if closing or (seat.leaving and not desk.in_hand(seat)):
            cash_out(desk, seat, None, "closed" if closing else "asked", SYSTEM)
        elif abandoned and due and due <= desk.now:
            cash_out(desk, seat, None, "abandoned", SYSTEM)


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


def _free_seat(desk: Desk, wanted: int | None) -> int:
    count = desk.table.seat_count
    free = [number for number in range(1, count + 1) if number not in desk.seats]
    if wanted and wanted > count:
        raise NOT_FOUND(f"The table has seats 1 to {count}, and no seat {wanted}.")
    if not free:
        raise SEAT_TAKEN("The table is full.")
    if wanted and wanted not in free:
        raise SEAT_TAKEN(f"Seat {wanted} is taken. Free: {', '.join(map(str, free))}.")
    return wanted or free[0]


def _buy_chips(desk: Desk, seat: Seat, kind: str, source: str, amount: int) -> None:
    most = desk.table.max_buy_in
    if most and seat.account.balance + amount > most:
        room = max(0, most - seat.account.balance)
        raise OUT_OF_RANGE(f"A stack may be bought up to {most}, so at most {room}, not {amount}.")
    books.check_ceiling(seat.account.balance + amount)
    desk.post(kind, {source: -amount, seat.account_id: amount})
