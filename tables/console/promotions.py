"""Promotions at work: the pools, the latest hits, and the prizes that are paid at the cage."""

from typing import Any

from django.urls import reverse_lazy

from audit import signatures
from audit.policy.permissions import Permission
from payouts.currency import show
from payouts.identity.checks import Identity

from ..inbox.sources import Sources
from ..models import PoolHit
from ..pit.promotions import ChangeTerms
from ..presenters import hits_view, promotions_view
from ..promotions import claims, hits, prizes, transfers, withdrawing
from .fields import GuestForm, ReasonForm
from .names import Names
from .pages import CommandPage, Page
from .to_sign import OnARequest, RefuseRequest

_LATEST_HITS = 30


class Promotions(Page):
    """The page of every fund, with its pools and rules, and of the latest hits."""

    permission = Permission.SEE_PAYOUTS
    title = "Promotions"
    template_name = "console/promotions.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        names = Names()
        latest = hits_view.with_details(PoolHit.objects.order_by("-pk"))[:_LATEST_HITS]
        rows = [
            {
                "hit": view,
                "table": names.of("table", view.table),
                "prizes": [(each, names.of("player", each.player)) for each in view.prizes],
            }
            for view in map(hits_view.hit_view, latest)
        ]
        asked = signatures.waiting().filter(kind__in=(ChangeTerms.kind, transfers.Transfer.kind))
        return super().get_context_data(
            **kwargs,
            funds=promotions_view.fund_views(),
            rows=rows,
            waiting=[signatures.act_of(request).summary().what for request in asked],
        )


class WithdrawHit(CommandPage):
    """The page where a supervisor takes back a hit that should not count."""

    permission = Permission.APPROVE_PRIZES
    title = submit = "Withdraw the hit"
    form_class = ReasonForm
    success_url = reverse_lazy("admin:promotions")

    def load(self, **path: Any) -> None:
        hit = hits.find_hit(path["hit"])
        self.about = (
            f"{hit.pool}: {claims.describe(hit)}. {hits_view.hit_view(hit).standing} Money that is "
            "held goes back to the pool. To take back prizes that were signed for, another "
            "supervisor must sign."
        )

    def run(self, data: dict[str, Any]) -> str:
        if withdrawing.withdraw(self.actor, self.kwargs["hit"], data["reason"]):
            return "The prizes are taken back when another supervisor signs, under To sign."
        return "The hit is withdrawn."


class PayPrize(OnARequest):
    """The page where a cashier pays a promotion's prize to a guest."""

    permission = Permission.HANDLE_CASH
    title = submit = "Pay in cash"
    form_class = GuestForm

    def load(self, **path: Any) -> None:
        self.item = Sources().promotion_prize(prizes.find_prize(path["prize"]))

    def run(self, data: dict[str, Any]) -> str:
        paid = prizes.pay_in_cash(self.actor, self.item.number, Identity(**data))
        self.success_url = reverse_lazy("admin:receipt", args=[paid.pk])
        return f"{show(self.item.amount or 0)} is paid."


class RefusePrize(RefuseRequest):
    """The page where a supervisor gives a prize that nobody has collected back to its pool."""

    permission = Permission.APPROVE_PRIZES
    about = "The money goes back to its pool."

    def load(self, **path: Any) -> None:
        self.item = Sources().promotion_prize(prizes.find_prize(path["prize"]))

    def run(self, data: dict[str, Any]) -> str:
        prizes.return_unclaimed(self.actor, self.item.number, data["reason"])
        return f"Refused: {self.item.what}."
