"""Finished hands: as the table saw them, and opened for auditors."""

from audit.actors import STAFF, Role
from audit.api.endpoint import Call, Endpoint, operation
from audit.api.record import EntryView, LedgerRow, entry_view, ledger_row
from audit.ledger import ledger_rows
from audit.models import Entry, Seal
from audit.problems import FORBIDDEN, NOT_FOUND

from ..hand_log import Finished, find_finished
from ..rules.notation.writing import write_hand
from .hand_view import HandView, finished_view


class OpenedHand(LedgerRow):
    view: HandView
    """With every card that the service ever knew."""
    notation: str
    """A hand file that `casino replay` reads."""
    entries: list[EntryView]
    """Each move and posting, with who made it and when."""


def _finished(number: int) -> Finished:
    if finished := find_finished(number):
        return finished
    raise NOT_FOUND(f"There is no finished hand {number}.")


class PastHand(Endpoint):
    @operation("get_hand", roles=[*STAFF, Role.PLAYER], gives=HandView, refuses=[NOT_FOUND])
    def get(self, call: Call, number: int) -> HandView:
        """Look at a finished hand.

        A player sees the hands that they were dealt into. Folded cards stay hidden.
        """
        finished = _finished(number)
        viewer = finished.index_of(call.actor.player)
        if call.actor.role == Role.PLAYER and viewer is None:
            raise FORBIDDEN(f"You were not dealt into hand {number}.")
        return finished_view(finished, viewer)


class LedgerHand(Endpoint):
    @operation("open_hand", roles=[Role.AUDITOR], gives=OpenedHand, refuses=[NOT_FOUND])
    def get(self, call: Call, number: int) -> OpenedHand:
        """Open a finished hand, with every card, move and posting."""
        finished = _finished(number)
        entries = Entry.objects.filter(hand=number).order_by("seq")
        positions = dict(Seal.objects.filter(entry__hand=number).values_list("entry", "position"))
        return OpenedHand(
            **dict(ledger_row(*ledger_rows(finished.closed, position=0))),
            view=finished_view(finished, None, every_card=True),
            notation=write_hand(finished.replayed(), finished.moves, number),
            entries=[entry_view(entry, positions.get(entry.pk)) for entry in entries],
        )
