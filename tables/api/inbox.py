"""What waits for a signature, and the second signature itself."""

from rest_framework import serializers

from audit import signatures
from audit.api.endpoint import Call, Endpoint, operation
from audit.api.shapes import Body, Done
from audit.api.staff_accounts import BadgeAndPin
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import BAD_BADGE, DECIDED, NAME_TAKEN, NOT_FOUND, NOT_INDEPENDENT
from payouts import pay_tables
from payouts.api.fields import Why
from payouts.problems import (
    BALANCE_LIMIT,
    IDENTITY_NEEDED,
    IMPORT_REFUSED,
    INSUFFICIENT_FUNDS,
    NO_DRAWER,
    WRONG_STAGE,
)

from ..inbox import listing
from ..inbox.items import Item
from ..inbox.sources import Sources
from ..pit import prizes
from ..problems import ALREADY_SEATED, FAILS_CHECK, INVALID_SETUP, NO_HAND

_OF_SIGNING = (
    NOT_FOUND,
    DECIDED,
    NOT_INDEPENDENT,
    WRONG_STAGE,
    INSUFFICIENT_FUNDS,
    BALANCE_LIMIT,
    NAME_TAKEN,
    NO_DRAWER,
    IDENTITY_NEEDED,
    IMPORT_REFUSED,
    ALREADY_SEATED,
    NO_HAND,
    INVALID_SETUP,
    FAILS_CHECK,
)


class InboxQuery(Body):
    """Which items to list."""

    decided = serializers.BooleanField(
        default=False, help_text="List those lately signed or refused instead."
    )


class Inbox(Answer):
    results: list[Item]


class ToSign(Endpoint):
    @operation("list_to_sign", permission=Permission.SEE_PAYOUTS, takes=InboxQuery, gives=Inbox)
    def get(self, call: Call) -> Inbox:
        """List everything that waits for a signature."""
        list_items = listing.decided if call.data["decided"] else listing.waiting
        return Inbox(results=list_items(call.actor))


class SignRequest(Endpoint):
    @operation(
        "sign_request",
        permission=Permission.COUNTERSIGN,
        gives=Item,
        refuses=_OF_SIGNING,
    )
    def post(self, call: Call, number: int) -> Item:
        """Give the second signature to a `request`, which carries it out."""
        signed = signatures.sign(call.actor, number)
        return Sources().request(signed)


class SignByBadge(Endpoint):
    @operation(
        "sign_request_by_badge",
        permission=Permission.KEEP_OWN_ACCOUNT,
        takes=BadgeAndPin,
        gives=Item,
        refuses=[BAD_BADGE, *_OF_SIGNING],
    )
    def post(self, call: Call, number: int) -> Item:
        """Have a supervisor sign your own `request` on the spot, with their badge and PIN."""
        return Sources().request(signatures.sign_by_badge(call.actor, number, **call.data))


class RefuseRequest(Endpoint):
    @operation(
        "refuse_request",
        permission=Permission.COUNTERSIGN,
        takes=Why,
        gives=Item,
        refuses=[NOT_FOUND, DECIDED],
    )
    def post(self, call: Call, number: int) -> Item:
        """Refuse a `request`, which releases any money that was held for it."""
        return Sources().request(signatures.refuse(call.actor, number, **call.data))


class CancelRequest(Endpoint):
    @operation(
        "cancel_request",
        permission=Permission.SEE_PAYOUTS,
        gives=Item,
        refuses=[NOT_FOUND, DECIDED],
    )
    def post(self, call: Call, number: int) -> Item:
        """Take back your own `request` for a payment, a reversal, cash, a merge or an erasure."""
        return Sources().request(signatures.cancel(call.actor, number))


class RefusePayTable(Endpoint):
    @operation(
        "refuse_pay_table",
        permission=Permission.SET_UP_PAY_TABLES,
        takes=Why,
        gives=Done,
        refuses=[NOT_FOUND, WRONG_STAGE],
    )
    def post(self, call: Call, number: int) -> Done:
        """Refuse a proposed pay table, so that it can never be approved."""
        pay_tables.refuse(call.actor, number, **call.data)
        return Done()


class RefusePrize(Endpoint):
    @operation(
        "refuse_payout",
        permission=Permission.APPROVE_PRIZES,
        takes=Why,
        gives=Item,
        refuses=[NOT_FOUND, WRONG_STAGE],
    )
    def post(self, call: Call, number: int) -> Item:
        """Refuse a held prize, which puts its money back in the meter or the house."""
        return Sources().prize(prizes.refuse(call.actor, number, **call.data))
