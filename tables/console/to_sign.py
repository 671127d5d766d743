"""What waits for a signature: slips, counts and jackpot prizes."""

from typing import Any

from django.db.models import Max
from django.shortcuts import get_object_or_404
from django.urls import reverse_lazy

from audit.policy.permissions import Permission
from payouts import jackpots
from payouts.currency import show
from payouts.models import Count, Payout

from ..models import Table
from ..pit import slips
from ..state.table_state import find_table
from .pages import CommandPage, Page


class ToSign(Page):
    """The page that lists the slips, counts and prizes that wait for a signature."""

    permission = Permission.SEE_PAYOUTS
    title = "To sign"
    template_name = "console/to_sign.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        names = dict(Table.objects.values_list("pk", "name"))
        latest = Count.objects.values("table").annotate(last=Max("pk")).values("last")
        waiting: dict[str, Any] = {
            "slips": slips.unfinished(),
            "counts": Count.objects.filter(pk__in=latest, signed_by=None),
            "payouts": Payout.objects.filter(paid=False).order_by("pk"),
        }
        listed = {kind: [(row, names[row.table]) for row in rows] for kind, rows in waiting.items()}
        return super().get_context_data(**kwargs, **listed)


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
