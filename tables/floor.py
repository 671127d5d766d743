"""Running the floor: setting up, opening and closing tables, dealers, and calls for the floor."""

from typing import Any

from audit.actors import SYSTEM, Actor, Role
from audit.journal import SETUP, journal_of
from audit.models import Staff
from audit.problems import FORBIDDEN, NAME_TAKEN, NOT_FOUND
from payouts import books
from payouts.books import Kind
from payouts.models import PayTable

from . import hands
from .desk import Desk
from .models import Table
from .problems import (
    DEALER_BUSY,
    INVALID_SETUP,
    NO_HAND,
    NOT_FROZEN,
    NOT_OPEN,
    OCCUPIED,
    by_the_rules,
)
from .rules.game import Game
from .rules.games import find_game
from .rules.moves import Move, Verb
from .rules.stakes import complete_stakes
from .rules.steps.banked import ANTES_TO_PLAY

SETUP_FIELDS = (
    *("name", "kind", "game", "seat_count", "stakes", "house", "pay_table_id"),
    *("min_buy_in", "max_buy_in"),
    *("clock_seconds", "time_bank_seconds", "pause_seconds", "abandon_seconds"),
)
_ACCOUNTS = (Kind.CASH, Kind.CHIPS, Kind.HOUSE, Kind.TIPS, Kind.VARIANCE)
_BETS_TO_BUY_IN = 10


def create_table(actor: Actor, pay_table: int | None = None, **setup: Any) -> Table:
    """A new table, closed. Whatever ``setup`` leaves out takes the game's default."""
    table = Table(**setup)
    with by_the_rules():
        game = find_game(table.game)
        table.game, table.stakes = game.code, complete_stakes(game, table.stakes, table.house)
    table.pay_table = _pay_table(table, game, pay_table)
    _complete_seating(table, game)
    with journal_of(SETUP, actor) as journal:
        journal.lock()  # First, so that tables commit in the order of their ids.
        if Table.objects.filter(name=table.name).exists():
            raise NAME_TAKEN(f"There is a table named {table.name!r} already.")
        table.save()
        books.open_accounts(_ACCOUNTS, table.pk)
        logged = {name.removesuffix("_id"): getattr(table, name) for name in SETUP_FIELDS}
        journal.write("table.created", {"table": table.pk} | logged)
    return table


def _pay_table(table: Table, game: Game, chosen: int | None) -> PayTable | None:
    if "pays" in table.house:
        raise INVALID_SETUP("A table takes its odds from a pay_table, not from the option pays.")
    if not game.banked:
        if chosen:
            raise INVALID_SETUP(f"{game.name} has no pay table.")
        return None
    tables = PayTable.objects.filter(pk=chosen) if chosen else PayTable.objects.order_by("pk")
    if found := tables.first():
        return found
    raise NOT_FOUND(f"There is no pay table {chosen}.")


def _complete_seating(table: Table, game: Game) -> None:
    table.seat_count = table.seat_count or game.seats[-1]
    if table.seat_count not in game.seats:
        raise INVALID_SETUP(f"{game.name} takes {game.seats[0]} to {game.seats[-1]} seats.")
    if table.min_buy_in is None and game.banked:
        table.min_buy_in = 0 if table.is_live else ANTES_TO_PLAY * table.stakes["min_ante"]
    elif table.min_buy_in is None:
        table.min_buy_in = _BETS_TO_BUY_IN * max(table.stakes.values())
    if table.max_buy_in is not None and table.max_buy_in < table.min_buy_in:
        raise INVALID_SETUP(f"max_buy_in is below min_buy_in, which is {table.min_buy_in}.")


def open_table(desk: Desk) -> None:
    desk.require_in_charge("Opening")
    set_status(desk, Table.Status.OPEN)


def pause_table(desk: Desk) -> None:
    """The hand in play goes on, and no other is dealt."""
    desk.require_in_charge("Pausing")
    if desk.table.status == Table.Status.CLOSED:
        raise NOT_OPEN("The table is closed.")
    set_status(desk, Table.Status.PAUSED)


def close_table(desk: Desk) -> None:
    desk.require_in_charge("Closing")
    if desk.table.is_live and desk.seats:
        seats = ", ".join(map(str, desk.seats))
        raise OCCUPIED(f"Cash out every seat before closing. Still seated: {seats}.")
    if desk.table.status != Table.Status.CLOSED:
        set_status(desk, Table.Status.CLOSING)


def set_status(desk: Desk, status: Table.Status, actor: Actor | None = None) -> None:
    if desk.table.status != status:
        data = {"from": str(desk.table.status), "to": status.value}
        desk.journal.write("table.status", data, actor=actor)
        desk.table.status = status


def sign_on(desk: Desk, dealer_id: int | None = None) -> None:
    """A dealer takes a free table. A supervisor can put a dealer in another's place."""
    desk.require_kind(Table.Kind.LIVE, "Signing on")
    if desk.actor.role == Role.DEALER:
        if dealer_id not in (None, desk.actor.staff):
            raise FORBIDDEN("Only a supervisor can sign on another dealer.")
        if desk.table.dealer_id not in (None, desk.actor.staff):
            raise DEALER_BUSY("The table has a dealer, who must sign off first.")
        dealer_id = desk.actor.staff
    dealers = Staff.objects.select_for_update(no_key=True).filter(role=Role.DEALER, is_active=True)
    if not (dealer := dealers.filter(pk=dealer_id or 0).first()):
        raise NOT_FOUND("Name a dealer, by the id of an active member of staff in that role.")
    if other := Table.objects.filter(dealer=dealer).exclude(pk=desk.table.pk).first():
        raise DEALER_BUSY(f"The dealer is signed on at {other.name!r}, and must sign off there.")
    desk.journal.write("dealer.signed_on", {"dealer": dealer.pk, "relieves": desk.table.dealer_id})
    desk.table.dealer = dealer


def sign_off(desk: Desk) -> None:
    desk.require_in_charge("Signing off")
    if desk.table.dealer_id:
        desk.journal.write("dealer.signed_off", {"dealer": desk.table.dealer_id})
        desk.table.dealer = None


def call_floor(desk: Desk, reason: str) -> None:
    """Freeze the table and its clocks until a supervisor comes."""
    desk.table.floor_call = reason
    desk.journal.write("floor.called", {"reason": reason}, hand=desk.table.hand)


def resume(desk: Desk, reason: str) -> None:
    if not desk.table.floor_call:
        raise NOT_FROZEN("The floor has not been called to this table.")
    desk.table.floor_call = ""
    desk.journal.write("floor.resumed", {"reason": reason}, hand=desk.table.hand)


def void_hand(desk: Desk, number: int, reason: str) -> None:
    """Give back everything staked. The same button deals again."""
    if desk.play is None or desk.play.number != number:
        raise NO_HAND(f"Hand {number} is not in play here. A paid hand cannot be made void.")
    desk.table.floor_call = ""
    desk.journal.write("floor.voided", {"reason": reason}, hand=number)
    hands.make_move(desk, desk.play, Move(Verb.VOID))
    if result := desk.play.hand.result:
        hands.settle(desk, desk.play, result, SYSTEM)
