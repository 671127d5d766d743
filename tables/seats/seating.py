"""Taking a seat, adding chips to it, and sitting out."""

from collections.abc import Collection
from dataclasses import dataclass

from audit.actors import Role
from audit.log.kinds import EntryKind
from audit.policy import bounds
from audit.policy.permissions import Permission, require
from audit.problems import FORBIDDEN, INVALID, NOT_FOUND
from payouts import books, players, protection
from payouts.books import Kind
from payouts.cash import large_cash
from payouts.currency import money_refusal
from payouts.models import Account, Player, PostingKind

from ..models import Seat, Sitting, Table
from ..problems import ALREADY_SEATED, ILLEGAL_ACTION, NOT_OPEN, OUT_OF_RANGE, SEAT_TAKEN
from ..state.table_state import TableState
from ..wagers import loss_limits
from . import agreement
from .holds import hold_free_seats, note_seated

ACCOUNT = "account"
CASH = "cash"
CHIPS = "chips"
PAID_IN = (ACCOUNT, CASH, CHIPS)


@dataclass(frozen=True, slots=True)
class Payment:
    """An amount paid for chips, and how it is paid."""

    amount: int
    paid_in: str = ACCOUNT
    # At a live table, the player's own PIN lets the dealer draw on the account, and vouches for
    # the seat.
    pin: str | None = None
    attempt: str = ""


def sit_down(
    state: TableState,
    payment: Payment,
    number: int | None = None,
    card: str | None = None,
    *,
    waits_for_big_blind: bool = False,
) -> None:
    """Seat the kiosk's player; or, for a dealer, the holder of ``card`` or else a guest."""
    _require_buyer(state, payment, "Seating a player")
    player = _sitter(state, card)
    source = _paying_account(state, payment, player)
    seat = take_seat(state, player, number)
    _note_pin(state, seat, payment)
    if payment.amount < state.table.min_buy_in:
        raise money_refusal(
            OUT_OF_RANGE,
            "The least buy-in is {least}, not {given}.",
            least=state.table.min_buy_in,
            given=payment.amount,
        )
    seat.waits_for_big_blind = waits_for_big_blind
    _buy_chips(state, seat, PostingKind.BUY_IN, source, payment.amount)


def take_seat(state: TableState, player: Player | None, number: int | None) -> Seat:
    """Give a player or a guest a seat, with no chips yet.

    A seat that is held goes only to whoever it is held for.
    """
    table = state.table
    if table.status not in (Table.Status.OPEN, Table.Status.PAUSED):
        raise NOT_OPEN(f"The table is {table.status}.")
    if player and (taken := state.seat_of(player.pk)):
        raise ALREADY_SEATED(f"That player is in seat {taken.number} already.")
    if player:
        protection.require_admitted(players.find_player(player.pk, lock=True), "seat")
    holds = hold_free_seats(state)
    if player:
        own = [held for held, wait in holds.items() if wait.player_id == player.pk]
    else:
        own = [held for held, wait in holds.items() if wait.guest and held == number]
    held_seat = own[0] if own else None
    hold = None if held_seat is None else holds.pop(held_seat)
    seat = add_seat(state, _free_seat(state, number or held_seat, holds), player)
    note_seated(state, seat.player_id, hold)
    # A newcomer to a running game pays as one who missed the big blind, so that leaving and
    # sitting down again is no way round it.
    seat.owes_big_blind = state.game.has_blinds and bool(table.positions or state.in_play)
    return seat


def add_seat(state: TableState, number: int, player: Player | None) -> Seat:
    """Create and log a seat with its own account. The caller has checked that it is free."""
    name = books.account_name(Kind.SEAT, state.next_serial())
    seat = place_seat(state, number, player, Account.objects.create(name=name, kind=Kind.SEAT))
    if player:
        Sitting.objects.create(account_id=name, player=player, began=state.now)
    return seat


def place_seat(state: TableState, number: int, player: Player | None, account: Account) -> Seat:
    """Create and log a seat whose chips are in some account."""
    seat = Seat.objects.create(
        table=state.table,
        number=number,
        player=player,
        account=account,
        vouched=not state.table.is_live,  # There, only a player who has signed in can sit down.
        known_stake=agreement.side_bet_price(state.table),
        time_bank_ms=1000 * state.table.time_bank_seconds,
    )
    state.include_seat(seat)
    data = {"seat": number, "player": seat.player_id, "account": account.name}
    state.journal.write(EntryKind.SEAT_TAKEN, data)
    return seat


def vouch(state: TableState, number: int, pin: str, attempt: str) -> None:
    """Take a seated player's PIN, after which their kiosk sees the seat's cards and can play it.

    Only the dealer can take it, as only the dealer sees that it comes from whoever sits there.
    """
    require(state.actor, Permission.BUY_IN)
    state.require_dealer("Taking a player's PIN")
    seat = state.seat(number)
    if seat.player is None:
        raise INVALID("A guest has no PIN.")
    players.confirm_pin(state.actor, seat.player, pin, attempt)
    mark_vouched(state, seat)


def mark_vouched(state: TableState, seat: Seat) -> None:
    """Record that a seat's player has given their PIN for it, unless that is known already."""
    if not seat.vouched:
        seat.vouched = True
        state.journal.write(EntryKind.SEAT_VOUCHED, {"seat": seat.number, "player": seat.player_id})


def add_on(state: TableState, number: int, payment: Payment) -> None:
    """Buy more chips for a seat.

    Chips added during a hand post at once, and play from the next hand.
    """
    _require_buyer(state, payment, "Adding on")
    seat = state.controlled_seat(number, "Adding on")
    source = _paying_account(state, payment, seat.player)
    _note_pin(state, seat, payment)
    _buy_chips(state, seat, PostingKind.ADD_ON, source, payment.amount)


def lend(state: TableState, number: int, payment: Payment) -> None:
    """Lend chips for the hand in play (open stakes), from the account or for a guest's cash."""
    seat = state.seats[number]
    source = (
        _paying_account(state, payment, seat.player) if seat.player else state.account(Kind.CASH)
    )
    _note_pin(state, seat, payment)
    _check_buying(seat, payment.amount, "borrowing")
    legs = {source: -payment.amount, seat.account_id: payment.amount}
    state.post(PostingKind.BORROWING, legs, hand=state.table.hand)
    _note_payment(state, seat, source, payment.amount)


def take_back_loan(state: TableState, seat: Seat, amount: int) -> None:
    """Reverse a borrowing that was entered by mistake."""
    source = players.account_of(seat.player_id) if seat.player_id else state.account(Kind.CASH)
    legs = {seat.account_id: -amount, source: amount}
    state.post(PostingKind.REVERSAL, legs, hand=state.table.hand)
    _note_payment(state, seat, source, -amount)


def allows_straddles(table: Table) -> bool:
    """Return whether any of a table's games is five-card draw, or has the option ``straddle``."""
    return any(
        "blind" in entry["stakes"] or entry["house"].get("straddle", "none") != "none"
        for entry in table.games
    )


def set_straddle(state: TableState, number: int, *, straddles: bool) -> None:
    """Record whether a seat wants to straddle.

    The seat straddles once, at its next chance: in a flop game, when it is where the table
    allows one, and in five-card draw, when it follows the age or another straddle.
    """
    require(state.actor, Permission.BUY_IN)
    seat = state.controlled_seat(number, "Straddling")
    if not allows_straddles(state.table):
        raise ILLEGAL_ACTION("This table does not allow straddles.")
    seat.straddles = straddles
    state.journal.write(EntryKind.SEAT_STRADDLES, {"seat": number, "straddles": straddles})


def sit_out(state: TableState, number: int) -> None:
    """Sit a seat out. The hand in play goes on; the seat misses the next."""
    require(state.actor, Permission.LEAVE_SEAT)
    seat = state.controlled_seat(number, "Sitting a player out")
    if not seat.sitting_out:
        seat.sitting_out = True
        seat.ante = None
        state.journal.write(EntryKind.SEAT_SAT_OUT, {"seat": number, "cause": "asked"})


def come_back(state: TableState, number: int, *, waits_for_big_blind: bool = False) -> None:
    """Bring back a seat that is sitting out or about to leave. It agrees to the present stakes."""
    require(state.actor, Permission.BUY_IN)
    if not state.table.is_live and state.actor.role != Role.PLAYER:
        raise FORBIDDEN("Coming back stakes the player's money, so only the player may do it.")
    seat = state.controlled_seat(number, "Bringing a player back")
    seat.sitting_out = seat.leaving = False
    seat.must_agree = ""
    seat.timeouts = 0
    seat.waits_for_big_blind = waits_for_big_blind
    state.journal.write(EntryKind.SEAT_CAME_BACK, {"seat": number, "waits": waits_for_big_blind})


def _require_buyer(state: TableState, payment: Payment, what: str) -> None:
    """Refuse unless the actor may buy chips here in this way."""
    require(state.actor, Permission.BUY_IN)
    state.require_cash_game(what)
    bounds.MONEY_OR_NONE.check(payment.amount, "An amount")
    if state.table.is_live or state.actor.role != Role.PLAYER:
        state.require_dealer(what)
    elif payment.paid_in != ACCOUNT:
        state.require_kind(Table.Kind.LIVE, f"Paying in {payment.paid_in}")


def _sitter(state: TableState, card: str | None) -> Player | None:
    """Return the player who is sitting down, or ``None`` for a guest."""
    if state.actor.player:
        player = players.find_player(state.actor.player)
        if card not in (None, player.card):
            raise FORBIDDEN("That card is not the card of the player signed in at this kiosk.")
        return player
    found = Player.objects.filter(card=card).first()
    if card and found is None:
        raise NOT_FOUND(f"No player has card {card}.")
    return found


def _paying_account(state: TableState, payment: Payment, player: Player | None) -> str:
    """Return the account that pays, and check any PIN that a dealer sends.

    A dealer needs the player's PIN to draw on theirs.
    """
    by_dealer = state.actor.role != Role.PLAYER
    if by_dealer and player and payment.pin is not None:
        players.check_pin(state.actor, player.card, payment.pin, payment.attempt)
    if payment.paid_in != ACCOUNT or not payment.amount:
        return state.account(Kind.CASH if payment.paid_in == CASH else Kind.CHIPS)
    if player is None:
        raise INVALID("A guest has no account. Set paid_in to cash or chips.")
    if by_dealer and payment.pin is None:
        raise INVALID("Drawing on an account needs the player's PIN.")
    return players.account_of(player.pk)


def _note_pin(state: TableState, seat: Seat, payment: Payment) -> None:
    """Vouch for a seat if its payment came with a PIN, which ``_paying_account`` has checked."""
    if seat.player_id and payment.pin is not None:
        mark_vouched(state, seat)


def _free_seat(state: TableState, wanted: int | None, held: Collection[int]) -> int:
    """Return the seat wanted, or else the lowest free one. Refuse if it cannot be had."""
    count = state.table.seat_count
    free = [n for n in range(1, count + 1) if n not in state.seats and n not in held]
    if wanted and wanted > count:
        raise NOT_FOUND(f"The table has seats 1 to {count}, and no seat {wanted}.")
    if wanted in held:
        raise SEAT_TAKEN(f"Seat {wanted} is held for somebody on the waiting list.")
    if not free and held:
        raise SEAT_TAKEN("The table is full, with the seats held for its list.")
    if not free:
        raise SEAT_TAKEN("The table is full.")
    if wanted and wanted not in free:
        raise SEAT_TAKEN(f"Seat {wanted} is taken. Free: {', '.join(map(str, free))}.")
    return wanted or free[0]


def _buy_chips(state: TableState, seat: Seat, kind: PostingKind, source: str, amount: int) -> None:
    """Post a purchase of chips, within the table's greatest stack and the player's limits."""
    state.require_whole_chips("A buy-in", amount)
    most = state.table.max_buy_in
    # Where hands are not followed, the chips that were bought before may be long gone.
    held = seat.account.balance if state.table.is_followed else 0
    if most and held + amount > most:
        room = max(0, most - held)
        raise money_refusal(
            OUT_OF_RANGE,
            "A stack may be bought up to {greatest_stack}, so at most {most}, not {given}.",
            greatest_stack=most,
            most=room,
            given=amount,
        )
    books.check_ceiling(seat.account.balance + amount)
    _check_buying(seat, amount, "buy-in")
    state.post(kind, {source: -amount, seat.account_id: amount}, player=seat.player_id)
    _note_payment(state, seat, source, amount)


def _note_payment(state: TableState, seat: Seat, source: str, amount: int) -> None:
    """Count a payment towards what the sitting has drawn, or towards the day's cash."""
    if seat.player_id and source == players.account_of(seat.player_id):
        seat.drawn += amount
    elif source == state.account(Kind.CASH):
        large_cash.count_cash(
            state.journal, seat.player_id, cash_in=amount, sitting=seat.account_id
        )


def _check_buying(seat: Seat, amount: int, what: str) -> None:
    """Lock the seat's player, if it has one, and check their exclusion and loss limit."""
    if seat.player_id:
        loss_limits.check_buying(players.find_player(seat.player_id, lock=True), amount, what)
