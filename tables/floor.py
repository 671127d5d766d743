"""Running the floor: opening and closing tables, dealers, and calls for the floor."""

from audit.actors import Actor, Role
from audit.models import Staff
from audit.problems import FORBIDDEN, NOT_FOUND
from payouts.problems import WRONG_STAGE

from .desk import Desk
from .models import Table
from .problems import (
    DEALER_BUSY,
    NOT_OPEN,
    OCCUPIED,
)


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
    if desk.table.shift:
        raise WRONG_STAGE("The table has a shift open. Count its closer first, as the last count.")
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
    _seat_dealer(desk, dealer_id)


def relieve(desk: Desk, relief: Actor) -> None:
    """The table's dealer hands it to another, with any hand that is in play."""
    desk.require_dealer("Handing the table over")
    if relief.role != Role.DEALER:
        raise FORBIDDEN("Only a dealer can take over a table.")
    _seat_dealer(desk, relief.staff)


def _seat_dealer(desk: Desk, dealer_id: int | None) -> None:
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


def freeze(desk: Desk, reason: str) -> None:
    """Stop the table and its clocks until a supervisor comes."""
    desk.table.floor_call, desk.table.floor_caller = reason, desk.actor.staff
    desk.journal.write("floor.called", {"reason": reason}, hand=desk.table.hand)
