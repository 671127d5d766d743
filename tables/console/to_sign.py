"""To sign: the inbox, and the pages that sign or refuse what has no page elsewhere."""

from typing import Any

from django.contrib.auth.views import RedirectURLMixin
from django.shortcuts import get_object_or_404
from django.urls import reverse, reverse_lazy

from audit import signatures
from audit.actors import Actor, Role
from audit.models import SignatureRequest
from audit.policy.permissions import Permission, may
from audit.problems import FORBIDDEN
from payouts import jackpots, pay_tables
from payouts.currency import show
from payouts.identity.checks import Identity
from payouts.models import Count, Payout

from ..gameplay.advance import at_table
from ..inbox import listing
from ..inbox.items import Item
from ..inbox.sources import Sources
from ..pit import counts, prizes
from .fields import GuestForm, ReasonForm
from .floor import BadgeForm
from .pages import CommandPage, Page

# For each kind of item, the words of its link and the page that signs it.
_SIGNING = {
    "request": ("Sign", "sign_request"),
    "prize": ("Approve the prize", "sign_payout"),
    "promotion_prize": ("Pay in cash", "pay_promotion_prize"),
    "count": ("Sign the count", "sign_count"),
    "slip": ("Sign for the chips", "sign_slip"),
    "pay_table": ("See the odds, and approve", "odds"),
    "award": ("Read the case, and decide", "case"),
}
_REFUSING = {
    "request": "refuse_request",
    "prize": "refuse_payout",
    "promotion_prize": "refuse_promotion_prize",
    "count": "refuse_count",
    "slip": "void_slip",
    "pay_table": "refuse_pay_table",
    "award": "case",
}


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
        elif item.kind == "request" and actor.role == Role.CASHIER:
            label, page = "Pay now", "payment"
        links.append((label, reverse(f"admin:{page}", args=path)))
    if item.kind == "request" and item.signed_by:
        return links
    is_own = item.asked_by is not None and item.asked_by.id == actor.staff
    if item.kind == "request" and is_own:
        links.append(
            (
                "Sign here, by badge",
                reverse("admin:sign_by_badge", args=path, query={"next": reverse("admin:to_sign")}),
            )
        )
        if signatures.may_cancel(actor, signatures.find_request(item.number)):
            links.append(("Cancel", reverse("admin:cancel_request", args=path)))
    if may(actor, Permission.COUNTERSIGN):
        links.append(("Refuse", reverse(f"admin:{_REFUSING[item.kind]}", args=path)))
    return links


class OnARequest(CommandPage):
    """The base of the pages that answer one item, which they show with its before and after."""

    permission = Permission.COUNTERSIGN
    template_name = "console/request.html"
    success_url = reverse_lazy("admin:to_sign")

    def load(self, **path: Any) -> None:
        self.item = Sources().request(signatures.find_request(path["number"]))

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        """Show an item that has been answered with its answer, and no form."""
        context = super().get_context_data(**kwargs)
        item = self.item
        if item.waits_for is None or (item.kind == "request" and item.signed_by):
            return context | {"may_send": False, "title": "Refused" if item.reason else "Signed"}
        return context


class SignRequest(OnARequest):
    """The page where a supervisor gives the second signature."""

    title = submit = "Sign"

    def run(self, data: dict[str, Any]) -> str:
        return _signed(signatures.sign(self.actor, self.item.number))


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
        return _signed(signatures.sign_by_badge(self.actor, self.item.number, **data))


def _signed(request: SignatureRequest) -> str:
    act = signatures.act_of(request)
    return f"Signed: {act.summary().what.rstrip('.')}. {act.outcome()}".strip()


def signing_url(request: SignatureRequest, then: str) -> str:
    """Return where to send the one who has asked, so that a supervisor can sign on the spot."""
    return reverse("admin:sign_by_badge", args=[request.pk], query={"next": then})


class RefuseRequest(OnARequest):
    """The page where a supervisor refuses a request."""

    title = submit = "Refuse"
    form_class = ReasonForm

    def run(self, data: dict[str, Any]) -> str:
        signatures.refuse(self.actor, self.item.number, data["reason"])
        return f"Refused: {self.item.what.rstrip('.')}."


class CancelRequest(OnARequest):
    """The page where somebody takes back their own request."""

    permission = Permission.SEE_PAYOUTS
    title = submit = "Cancel the request"
    cancel = "Leave it"

    def run(self, data: dict[str, Any]) -> str:
        signatures.cancel(self.actor, self.item.number)
        return "The request is cancelled."


class RefusePayTable(RefuseRequest):
    """The page where a supervisor refuses a proposed pay table."""

    permission = Permission.SET_UP_PAY_TABLES

    def load(self, **path: Any) -> None:
        self.item = Sources().pay_table(pay_tables.find_pay_table(path["paytable"]))

    def run(self, data: dict[str, Any]) -> str:
        pay_tables.refuse(self.actor, self.item.number, data["reason"])
        return f"Refused: {self.item.what}."


class RefusePrize(RefuseRequest):
    """The page where a supervisor refuses a held prize."""

    permission = Permission.APPROVE_PRIZES
    about = "The money goes back to the meter or the house. The player can still open a dispute."

    def load(self, **path: Any) -> None:
        self.item = Sources().prize(get_object_or_404(Payout, pk=path["payout"]))

    def run(self, data: dict[str, Any]) -> str:
        prizes.refuse(self.actor, self.item.number, data["reason"])
        return f"Refused: {self.item.what}."


class RefuseCount(RefuseRequest):
    """The page where a supervisor refuses a dealer's count."""

    permission = Permission.SIGN_COUNTS

    def load(self, **path: Any) -> None:
        count = get_object_or_404(Count, pk=path["count"], table=path["table_id"])
        self.item = Sources().count(count)

    def run(self, data: dict[str, Any]) -> str:
        with at_table(self.kwargs["table_id"], self.actor) as state:
            counts.refuse(state, self.item.number, data["reason"])
        return "The count is refused. The dealer must count again."


class SignPayout(CommandPage):
    """The page where a held jackpot prize is approved, and then paid in cash."""

    permission = Permission.SIGN_PAYOUTS
    template_name = "console/request.html"
    success_url = reverse_lazy("admin:to_sign")

    def load(self, **path: Any) -> None:
        payout = get_object_or_404(Payout, pk=path["payout"])
        self.item = Sources().prize(payout)
        self.title = self.submit = "Pay in cash" if payout.approved_by else "Approve the prize"
        if payout.approved_by:
            self.form_class = GuestForm

    def run(self, data: dict[str, Any]) -> str:
        payout = jackpots.sign_payout(self.actor, self.kwargs["payout"], Identity(**data))
        if data:
            self.success_url = reverse_lazy("admin:drawer")  # Its receipt is first in the list.
        return f"{show(payout.amount)} {'is paid' if payout.paid else 'waits at the cashier'}."
