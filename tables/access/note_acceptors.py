"""Kiosks that take notes: marking one under two signatures, and taking a deposit at it.

Whoever holds such a kiosk's token can credit an account, and only the count shows whether there
was cash. So the second signature is for one enrolment, which can never be repeated.
"""

from django.utils import timezone

from audit import signatures
from audit.actors import Actor
from audit.db.lookups import find
from audit.log.journal import CAGE, Journal, journal_of
from audit.log.kinds import EntryKind
from audit.models import SignatureRequest
from audit.policy import controls
from audit.policy.permissions import Permission, require
from audit.problems import NO_PLAYER
from payouts.cash import kiosk_deposits
from payouts.models import CageTransaction
from payouts.problems import WRONG_STAGE

from ..models import Device
from ..problems import NO_ACCEPTOR


def ask_to_mark(actor: Actor, device_id: int) -> SignatureRequest:
    """Ask for an enrolled kiosk to take notes. It does so once another supervisor has signed."""
    require(actor, Permission.SET_UP_DEVICES)
    with journal_of(CAGE, actor) as journal:
        kiosk = _locked(device_id)
        _require_markable(kiosk)
        if waiting_for(kiosk):
            raise WRONG_STAGE(f"The note acceptor of {kiosk} waits under To sign already.")
        # Whoever enrolled it could otherwise repeat that elsewhere, and take over the token.
        kiosk.code_expires_at = min(kiosk.code_expires_at, timezone.now())
        kiosk.save(update_fields=["code_expires_at"])
        return NoteAcceptor.ask(journal, _subject(kiosk), device=kiosk.pk)


def unmark(actor: Actor, device_id: int) -> Device:
    """Stop a kiosk from taking notes, at once. Its drawer has still to be emptied and counted."""
    require(actor, Permission.SET_UP_DEVICES)
    with journal_of(CAGE, actor) as journal:
        kiosk = _locked(device_id)
        if kiosk.has_note_acceptor:
            _set(journal, kiosk, has_one=False)
    return kiosk


def waiting_for(kiosk: Device) -> SignatureRequest | None:
    """Return the request to mark a kiosk, if one waits."""
    return signatures.waiting(_subject(kiosk)).first()


def deposit(actor: Actor, player_id: int, amount: int) -> CageTransaction:
    """Take notes for the player who put them in, who must still be signed in at this kiosk."""
    require(actor, Permission.TAKE_NOTES)
    with journal_of(CAGE, controls.strictly(actor)) as journal:
        kiosk = _locked(actor.device or 0)
        if not kiosk.has_note_acceptor:
            raise NO_ACCEPTOR("This kiosk does not take notes. Please see the cashier.")
        if actor.player != player_id or kiosk.player_id != player_id:
            raise NO_PLAYER("That player is not signed in at this kiosk. Give the note back.")
        return kiosk_deposits.take(journal, kiosk.name, amount)


class NoteAcceptor(signatures.Act):
    """Letting a kiosk credit accounts with the notes that it takes."""

    kind = "note_acceptor"
    can_be_cancelled = True

    def summary(self) -> signatures.Summary:
        kiosk = find(Device.objects.all(), self.details["device"], "device")
        return signatures.Summary(
            f"A note acceptor at {kiosk}",
            "The kiosk takes no money.",
            "It credits accounts with the notes that it reports. First see that the kiosk on the "
            f"floor has an acceptor, and that its screen shows request {self.request.pk}.",
        )

    def carry_out(self, journal: Journal) -> None:
        kiosk = _locked(self.details["device"])
        _require_markable(kiosk)
        _set(journal, kiosk, has_one=True)


def _subject(kiosk: Device) -> str:
    return f"device:{kiosk.pk}"


def _locked(device_id: int) -> Device:
    return find(Device.objects.all(), device_id, "device", lock=True)


def _require_markable(kiosk: Device) -> None:
    if kiosk.kind != Device.Kind.KIOSK or kiosk.revoked or kiosk.enrolment is None:
        raise WRONG_STAGE("Only a kiosk that is enrolled, and not revoked, can take notes.")
    if kiosk.has_note_acceptor:
        raise WRONG_STAGE(f"{kiosk} takes notes already.")


def _set(journal: Journal, kiosk: Device, *, has_one: bool) -> None:
    kiosk.has_note_acceptor = has_one
    kiosk.save(update_fields=["has_note_acceptor"])
    journal.write(EntryKind.DEVICE_ACCEPTOR_SET, {"device": kiosk.pk, "on": has_one})
