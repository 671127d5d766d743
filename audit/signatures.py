"""Acts that need a second person: asking for the signature, and giving or refusing it.

A service declares a subclass of ``Act``, and calls its ``ask``. The request then waits under To
sign. Nothing here knows what the act does.
"""

from dataclasses import dataclass
from typing import Any, ClassVar

from django.db.models import QuerySet
from django.utils import timezone

from .actors import Actor
from .db.lookups import find
from .identity import badges
from .identity.independence import why_not_independent
from .log.journal import CAGE, Journal, journal_of
from .log.kinds import EntryKind
from .models import Signature, SignatureRequest
from .policy import bounds
from .policy.permissions import Permission, require
from .problems import DECIDED, FORBIDDEN, INVALID, NOT_INDEPENDENT

_ACTS: dict[str, type["Act"]] = {}


@dataclass(frozen=True)
class Summary:
    """An act in words, for whoever is to sign: what it is, and how things are before and after."""

    what: str
    before: str
    after: str


class Act:
    """A kind of act that waits for a second signature. An instance is one request for it."""

    kind: ClassVar[str]  # Stored for good.
    can_be_cancelled: ClassVar[bool] = False  # By whoever asked, if nobody else loses by that.

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            _ACTS[cls.kind] = cls

    def __init__(self, request: SignatureRequest) -> None:
        self.request = request
        self.details: dict[str, Any] = request.details

    @classmethod
    def ask(
        cls, journal: Journal, subject: str, amount: int | None = None, **details: Any
    ) -> SignatureRequest:
        """Record that the journal's actor asks for this act."""
        asked = {"kind": cls.kind, "subject": subject, "amount": amount, "details": details}
        request = SignatureRequest.objects.create(
            **asked, asked_by=journal.actor.staff, at=timezone.now()
        )
        journal.write(EntryKind.SIGNATURE_ASKED, {"request": request.pk} | asked)
        return request

    def summary(self) -> Summary:
        """Describe the act, with names and money."""
        raise NotImplementedError

    def involved(self) -> list[int | None]:
        """List the staff, besides the one who asked, who cannot be the second person."""
        return []

    def lock(self) -> None:
        """Take any lock that comes before the answer's own, as whoever may call it off does."""

    def carry_out(self, journal: Journal) -> None:
        """Do the act, now that the journal's actor has signed. A refusal leaves it waiting."""
        raise NotImplementedError

    def outcome(self) -> str:
        """Tell the one who asked what to do, or what was found, now that it is signed."""
        return ""

    def give_up(self, journal: Journal) -> None:
        """Release whatever was held for the act, now that it is refused."""


def act_of(request: SignatureRequest) -> Act:
    return _ACTS[request.kind](request)


def find_request(number: int) -> SignatureRequest:
    return find(SignatureRequest.objects.select_related("signature"), number, "request")


def waiting(subject: str | None = None) -> QuerySet[SignatureRequest]:
    """Return the requests that have no answer, oldest first: all, or those about one thing."""
    requests = SignatureRequest.objects.filter(signature=None).order_by("pk")
    return requests.filter(subject=subject) if subject else requests


def obstacle(actor: Actor, request: SignatureRequest) -> str | None:
    """Return why a supervisor cannot be the second person to a request, if they cannot."""
    return why_not_independent(actor, request.asked_by, *act_of(request).involved())


def sign(actor: Actor, number: int) -> SignatureRequest:
    """Give the second signature, which carries out the act."""
    require(actor, Permission.COUNTERSIGN)
    request = find_request(number)
    if reason := obstacle(actor, request):
        raise NOT_INDEPENDENT(reason)
    with journal_of(CAGE, actor) as journal:
        _answer(journal, request, given=True)
        act_of(request).carry_out(journal)
    return request


def sign_by_badge(host: Actor, number: int, badge: str, pin: str) -> SignatureRequest:
    """Have a supervisor sign, with a badge and PIN, at the screen of the one who asked."""
    require(host, Permission.KEEP_OWN_ACCOUNT)
    if find_request(number).asked_by != host.staff:
        raise FORBIDDEN("Somebody else asked for that. It is under To sign.")
    return sign(badges.countersigner(host, badge, pin), number)


def refuse(actor: Actor, number: int, reason: str) -> SignatureRequest:
    """Refuse a request. A supervisor may refuse their own, to withdraw it."""
    require(actor, Permission.COUNTERSIGN)
    if not reason.strip():
        raise INVALID("A refusal needs a reason.")
    request = find_request(number)
    with journal_of(CAGE, actor) as journal:
        _answer(journal, request, given=False, reason=reason)
        act_of(request).give_up(journal)
    return request


def cancel(actor: Actor, number: int) -> SignatureRequest:
    """Take back one's own request, before it is answered."""
    require(actor, Permission.SEE_PAYOUTS)
    request = find_request(number)
    if not may_cancel(actor, request):
        raise FORBIDDEN("You cannot cancel that. A supervisor can refuse it.")
    with journal_of(CAGE, actor) as journal:
        _answer(journal, request, given=False, reason="Cancelled.")
        act_of(request).give_up(journal)
    return request


def call_off(journal: Journal, number: int, reason: str) -> None:
    """Close a request that events have overtaken, as refused.

    The caller holds the act's ``lock``, and releases whatever was held for it.
    """
    _answer(journal, find_request(number), given=False, reason=reason[: bounds.REASON_LENGTH])


def may_cancel(actor: Actor, request: SignatureRequest) -> bool:
    return request.asked_by == actor.staff and act_of(request).can_be_cancelled


def _answer(journal: Journal, request: SignatureRequest, *, given: bool, reason: str = "") -> None:
    """Store and log the one answer. Of two at once, the second waits here and is then refused."""
    act_of(request).lock()
    answer = {"given": given, "reason": reason, "staff": journal.actor.staff, "at": timezone.now()}
    signature, is_first = Signature.objects.get_or_create(request=request, defaults=answer)
    if not is_first:
        raise DECIDED(f"That has been {'signed' if signature.given else 'refused'} already.")
    request.signature = signature
    kind = EntryKind.SIGNATURE_GIVEN if given else EntryKind.SIGNATURE_REFUSED
    journal.write(kind, {"request": request.pk, "reason": reason})
