"""Signing a live table's dealer on and off, and handing the table to a relief."""

from audit.actors import Actor, Role
from audit.log.kinds import EntryKind
from audit.models import Staff
from audit.policy.permissions import Permission, require
from audit.problems import FORBIDDEN, NOT_FOUND

from ..models import Table
from ..problems import DEALER_BUSY
from ..state.table_state import TableState


def sign_on(state: TableState, dealer_id: int | None = None) -> None:
    """Sign a dealer on at a live table.

    A dealer takes a free table. A supervisor can put a dealer in another's place.
    """
    require(state.actor, Permission.RUN_TABLE)
    state.require_kind(Table.Kind.LIVE, "Signing on")
    if state.actor.role == Role.DEALER:
        if dealer_id not in (None, state.actor.staff):
            raise FORBIDDEN("Only a supervisor can sign on another dealer.")
        if state.table.dealer_id not in (None, state.actor.staff):
            raise DEALER_BUSY("The table has a dealer, who must sign off first.")
        dealer_id = state.actor.staff
    _seat_dealer(state, dealer_id)


def relieve(state: TableState, relief: Actor) -> None:
    """Hand the table from its dealer to another, with any hand that is in play."""
    require(state.actor, Permission.DEAL)
    state.require_dealer("Handing the table over")
    if relief.role != Role.DEALER:
        raise FORBIDDEN("Only a dealer can take over a table.")
    _seat_dealer(state, relief.staff)


def _seat_dealer(state: TableState, dealer_id: int | None) -> None:
    """Make an active dealer this table's, unless they are signed on at another."""
    dealers = Staff.objects.select_for_update(no_key=True).filter(role=Role.DEALER, is_active=True)
    dealer = dealers.filter(pk=dealer_id or 0).first()
    if dealer is None:
        raise NOT_FOUND("Name a dealer, by the id of an active member of staff in that role.")
    if other := Table.objects.filter(dealer=dealer).exclude(pk=state.table.pk).first():
        raise DEALER_BUSY(f"{dealer.username} is dealing at {other.name}, and must sign off there.")
    state.journal.write(
        EntryKind.DEALER_SIGNED_ON, {"dealer": dealer.pk, "relieves": state.table.dealer_id}
    )
    state.table.dealer = dealer


def sign_off(state: TableState) -> None:
    """Sign off the table's dealer, if it has one."""
    require(state.actor, Permission.RUN_TABLE)
    state.require_in_charge("Signing off")
    if state.table.dealer_id:
        state.journal.write(EntryKind.DEALER_SIGNED_OFF, {"dealer": state.table.dealer_id})
        state.table.dealer = None
