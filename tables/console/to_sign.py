"""To sign: the inbox, and the pages that sign or refuse what has no page elsewhere."""

from dataclasses import replace
from typing import Any

from django import forms
from django.contrib.auth.views import RedirectURLMixin
from django.shortcuts import get_object_or_404
from django.urls import reverse, reverse_lazy

from audit import signatures
from audit.actors import Actor, Role
from audit.identity import badges
from audit.models import SignatureRequest
from audit.policy import bounds
from audit.policy.permissions import Permission, may
from audit.problems import FORBIDDEN
from payouts import jackpots, pay_tables
from payouts.currency import show
from payouts.models import Payout

from ..inbox import listing
from ..inbox.items import Item
from ..inbox.sources import Sources
from ..state.table_state import find_table
from .floor import BadgeForm
from .pages import CommandPage, Page

# For each kind of item, the words of its link and the page that signs it.
_SIGNING = {
    "request": ("Sign", "sign_request"),
    "prize": ("Approve the prize", "sign_payout"),
    "count": ("Sign the count", "sign_count"),
    "slip": ("Sign for the chips", "sign_slip"),
    "pay_table": ("See the odds, and approve", "odds"),
    "award": ("Read the case, and decide", "case"),
}
_REFUSING = {"request": "refuse_request", "slip": "void_slip", "pay_table": "refuse_pay_table"}


class ToSign(Page):
    """The page that lists what waits for a signature, and what was lately signed."""

    permission = Permission.SEE_PAYOUTS
    title = "To sign"
    template_name = "console/to_sign.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        waiting = [(item, _links(item, self.actor)) for item in listing.waiting(self.actor)]
        return super().get_context_data(
            **kwargs, waiting=waiting, decided=listing.decided(self.actor)
        )


def _links(item: Item, actor: Actor) -> list[tuple[str, str]]:
    """Return the label and the URL of each thing that this actor can do with an item."""
    links = []
    path = [item.table, item.number] if item.kind == "count" else [item.number]
    if item.waits_for == actor.role and not item.obstacle:
        label, page = _SIGNING[item.kind]
        if item.kind == "prize" and actor.role == Role.CASHIER:
            label = "Pay in cash"
        links.append((label, reverse(f"admin:{page}", args=path)))
    if item.kind in _REFUSING and may(actor, Permission.COUNTERSIGN):
        links.append(("Refuse", reverse(f"admin:{_REFUSING[item.kind]}", args=path)))
    return links


class Reason(forms.Form):
    """Why something is refused."""

    reason = forms.CharField(max_length=bounds.REASON_LENGTH)


class OnARequest(CommandPage):
    """The base of the pages that answer one item, which they show with its before and after."""

    permission = Permission.COUNTERSIGN
    template_name = "console/request.html"
    success_url = reverse_lazy("admin:to_sign")

    def load(self, **path: Any) -> None:
        self.item = Sources().request(signatures.find_request(path["number"]))


class SignRequest(OnARequest):
    """The page where a supervisor gives the second signature."""

    title = submit = "Sign"

    def run(self, data: dict[str, Any]) -> str:
        signatures.sign(self.actor, self.item.number)
        return f"Signed: {self.item.what}."


class SignByBadge(RedirectURLMixin, OnARequest):
    """The page where a supervisor signs by badge, at the console of the one who asked."""

    permission = Permission.KEEP_OWN_ACCOUNT
    title = "A supervisor must sign"
    about = "A supervisor signs here with their badge, or later under To sign."
    submit = "Sign"
    cancel = "Leave it to sign later"
    form_class = BadgeForm
    next_page = "admin:index"

    def load(self, **path: Any) -> None:
        super().load(**path)
        if not self.item.asked_by or self.item.asked_by.id != self.actor.staff:
            raise FORBIDDEN("Somebody else asked for that. It is under To sign.")

    def run(self, data: dict[str, Any]) -> str:
        signer = replace(badges.check_badge(self.actor, **data).actor, at_console=True)
        if not may(signer, Permission.COUNTERSIGN):
            raise FORBIDDEN("Only a supervisor can countersign.")
        request = signatures.sign(signer, self.item.number)
        return f"Signed: {self.item.what}. {signatures.act_of(request).outcome()}".strip()


def signing_url(request: SignatureRequest, then: str) -> str:
    """Return where to send the one who has asked, so that a supervisor can sign on the spot."""
    return reverse("admin:sign_by_badge", args=[request.pk], query={"next": then})


class RefuseRequest(OnARequest):
    """The page where a supervisor refuses a request."""

    title = submit = "Refuse"
    form_class = Reason

    def run(self, data: dict[str, Any]) -> str:
        signatures.refuse(self.actor, self.item.number, data["reason"])
        return f"Refused: {self.item.what}."


class RefusePayTable(RefuseRequest):
    """The page where a supervisor refuses a proposed pay table."""

    permission = Permission.SET_UP_PAY_TABLES

    def load(self, **path: Any) -> None:
        self.item = Sources().pay_table(pay_tables.find_pay_table(path["paytable"]))

    def run(self, data: dict[str, Any]) -> str:
        pay_tables.refuse(self.actor, self.item.number, data["reason"])
        return f"Refused: {self.item.what}."


class SignPayout(CommandPage):
    """The page where a held jackpot prize is approved, and then paid in cash."""

    permission = Permission.SIGN_PAYOUTS
    success_url = reverse_lazy("admin:to_sign")

    def load(self, **path: Any) -> None:
        payout = get_object_or_404(Payout, pk=path["payout"])
        self.title = self.submit = "Pay in cash" if payout.approved_by else "Approve the prize"
        self.about = (
            f"{show(payout.amount)} for a {payout.hand_class.replace('_', ' ')}, in seat "
            f"{payout.seat} of hand {payout.hand} at {find_table(payout.table).name}."
        )

    def run(self, data: dict[str, Any]) -> str:
        payout = jackpots.sign_payout(self.actor, self.kwargs["payout"])
        return f"{show(payout.amount)} {'is paid' if payout.paid else 'waits at the cashier'}."
