"""Marking a kiosk as having a note acceptor, and its deposits."""

from datetime import datetime

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.shapes import Whole
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import NO_PLAYER, NOT_FOUND
from payouts.api.fields import Asked, Money
from payouts.cash import kiosk_deposits
from payouts.models import CageTransaction
from payouts.problems import BALANCE_LIMIT, IDENTITY_NEEDED, KIOSK_LIMIT, NOT_ADMITTED, WRONG_STAGE

from ..access import note_acceptors
from ..problems import NO_ACCEPTOR
from .devices import DeviceView, device_view


class Notes(Money):
    """The value of a note that the acceptor holds, and whose it is."""

    player = Whole(help_text="Who was signed in as the note went in: `player.id` in `me/`.")


class KioskDeposit(Answer):
    """A deposit at a kiosk. It says nothing of the player, as a repeat may come after they left."""

    receipt: int
    amount: int
    at: datetime


class KioskDeposits(Answer):
    """Deposits at a kiosk, oldest first."""

    results: list[KioskDeposit]


def _deposit_view(made: CageTransaction) -> KioskDeposit:
    return KioskDeposit(receipt=made.pk, amount=made.cash, at=made.posting.at)


class Mark(Endpoint):
    @operation(
        "mark_note_acceptor",
        permission=Permission.SET_UP_DEVICES,
        gives=Asked,
        refuses=[NOT_FOUND, WRONG_STAGE],
    )
    def post(self, call: Call, device_id: int) -> Asked:
        """Ask for an enrolled kiosk to take notes. Another supervisor signs.

        From now on its enrolment cannot be repeated.
        """
        return Asked(request=note_acceptors.ask_to_mark(call.actor, device_id).pk)


class Unmark(Endpoint):
    @operation(
        "unmark_note_acceptor",
        permission=Permission.SET_UP_DEVICES,
        gives=DeviceView,
        refuses=[NOT_FOUND],
    )
    def post(self, call: Call, device_id: int) -> DeviceView:
        """Stop a kiosk from taking notes, at once."""
        return device_view(note_acceptors.unmark(call.actor, device_id))


class Deposits(Endpoint):
    """The routes by which an acceptor's driver sends a deposit, and the screen learns of it."""

    @operation("list_kiosk_deposits", permission=Permission.SEE_OWN_DEPOSITS, gives=KioskDeposits)
    def get(self, call: Call) -> KioskDeposits:
        """List what the player has paid in at this kiosk in the last five minutes."""
        recent = kiosk_deposits.recent(call.actor)
        return KioskDeposits(results=[_deposit_view(made) for made in recent])

    @operation(
        "deposit_at_kiosk",
        permission=Permission.TAKE_NOTES,
        takes=Notes,
        gives=KioskDeposit,
        status=201,
        refuses=[
            NO_ACCEPTOR,
            NO_PLAYER,
            KIOSK_LIMIT,
            IDENTITY_NEEDED,
            BALANCE_LIMIT,
            *NOT_ADMITTED,
        ],
        example={"player": 17, "amount": 2000},
    )
    def post(self, call: Call) -> KioskDeposit:
        """Credit the signed-in player with a note. Hold the note until this is answered.

        A repeat gets the first answer even if the player has signed out since.
        """
        made = note_acceptors.deposit(call.actor, call.data["player"], call.data["amount"])
        return _deposit_view(made)
