"""The demo's lobby: a full game with its waiting list, a list of interest, and the board."""

import secrets

from audit.actors import Actor
from audit.problems import one_transaction
from tables.access import devices
from tables.gameplay import table_status
from tables.gameplay.advance import at_table
from tables.models import Device, Table
from tables.pit import dealers
from tables.pit.table_setup import create_table
from tables.seats import interest_lists, seating, waiting_lists

_WAITING = ("Red hat", "Blue scarf", "Green coat")
_INTERESTED = ("Grey jacket", "White cap")


def fill_lists(supervisor: Actor, dealer: Actor) -> None:
    """Open a full table that guests wait for, and a list for a game that no table runs."""
    table = create_table(
        supervisor,
        name="Demo live Omaha high-low",
        kind=Table.Kind.LIVE,
        game="FO/8",
        stakes={"small_blind": 300, "big_blind": 600},
        house={"chip": 100},
        seat_count=6,
    )
    with at_table(table.pk, dealer) as state:
        dealers.sign_on(state)
        table_status.open_table(state)
        for _ in range(table.seat_count):
            seating.sit_down(state, seating.Payment(20_000, seating.CASH))
        dealers.sign_off(state)
    for guest in _WAITING:
        waiting_lists.join(supervisor, table.pk, None, guest)
    razz = {"ante": 100, "bring_in": 300}
    interest = interest_lists.open_list(supervisor, Table.Kind.LIVE, "FR", razz)
    for guest in _INTERESTED:
        waiting_lists.join_interest(supervisor, interest.pk, None, guest)


def add_board(supervisor: Actor) -> str:
    """Add and enrol a lobby board, and return its token."""
    with one_transaction():
        name = f"Demo board {secrets.token_hex(4)}"
        _, code = devices.add_device(supervisor, name, Device.Kind.BOARD)
        _, token = devices.enrol(code, secrets.token_hex())
    return token
