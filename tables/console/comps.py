"""Comps: their rates, a player's lines, vouchers and reversals."""

from typing import Any

from django import forms
from django.urls import reverse, reverse_lazy

from audit import signatures
from audit.api.paging import page_of
from audit.db.lookups import find
from audit.models import Staff
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.problems import NOT_FOUND
from payouts import players
from payouts.currency import show

from ..api.comps import rate_view
from ..comps import lines, rates
from ..models import CompLine, CompRate
from .fields import IdField, MoneyField, PinField, ReasonForm
from .pages import CommandPage, Page
from .percent import PercentField
from .to_sign import signing_url

_LINES_ON_PAGE = 100
_SIGN_IT = "It holds once another supervisor has signed it."


def _game_choices() -> list[tuple[str, str]]:
    return [("", "Any game"), *sorted(rates.games().items(), key=lambda game: game[1])]


class RateForm(forms.Form):
    """What some play is to earn."""

    game = forms.ChoiceField(choices=_game_choices, required=False)
    least_stake = MoneyField(
        0,
        label="From a stake of",
        required=False,
        help_text="The big blind, or else the least bet or ante. Leave it empty for any.",
    )
    per_hour = MoneyField(0, label="Comps an hour", help_text="With a share, this is the most.")
    share = PercentField(
        bounds.COMP_SHARE.most,
        label="Share of the loss in theory, %",
        required=False,
        help_text="Leave it empty to go by time alone.",
    )

    def clean_per_hour(self) -> int:
        per_hour: int = self.cleaned_data["per_hour"]
        if per_hour > bounds.COMPS_PER_HOUR.most:
            raise forms.ValidationError(f"The most is {show(bounds.COMPS_PER_HOUR.most)}.")
        return per_hour


class Rates(CommandPage):
    """The page that lists the rates in force, and asks for a new one."""

    permission = Permission.SEE_SET_UP
    form_permission = Permission.SET_UP_COMPS
    title = "Comp rates"
    about = "A new rate replaces any for the same game and stake, for play from then on."
    submit = "Set the rate"
    template_name = "console/comp_rates.html"
    form_class = RateForm
    success_url: Any = reverse_lazy("admin:comp_rates")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            **kwargs,
            rates={rate.pk: rate_view(rate) for rate in rates.in_force(rates.every_rate())},
            is_waiting=signatures.waiting(rates.SUBJECT).exists(),
        )

    def run(self, data: dict[str, Any]) -> str:
        request = rates.ask_to_set(
            self.actor, data["game"], data["least_stake"] or 0, data["per_hour"], data["share"]
        )
        self.success_url = signing_url(request, reverse("admin:comp_rates"))
        return _SIGN_IT


class WithdrawRate(CommandPage):
    """The page that asks for a rate to end."""

    permission = Permission.SET_UP_COMPS
    title = submit = "Withdraw the rate"
    success_url: Any = reverse_lazy("admin:comp_rates")

    def load(self, **path: Any) -> None:
        self.rate = find(CompRate.objects.all(), path["rate"], "comp rate")
        play = rates.play_in_words(self.rate.game, self.rate.least_stake)
        self.about = f"{play}, will earn by the next rate that fits it, or else earn nothing."

    def run(self, data: dict[str, Any]) -> str:
        request = rates.ask_to_set(self.actor, self.rate.game, self.rate.least_stake, None)
        self.success_url = signing_url(request, reverse("admin:comp_rates"))
        return _SIGN_IT


class PageStart(forms.Form):
    """Where a page of lines starts."""

    cursor = IdField(required=False)


class PlayersComps(Page):
    """The page of one player's comps, newest first."""

    permission = Permission.SEE_ACCOUNTS
    template_name = "console/comps.html"

    def load(self, **path: Any) -> None:
        self.player = players.find_player(path["player_id"])
        self.title = f"Comps of {self.player.name}"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        query: dict[str, Any] = {"limit": _LINES_ON_PAGE, "order": "newest"}
        form = PageStart(self.request.GET)
        if form.is_valid() and form.cleaned_data["cursor"]:
            query["cursor"] = form.cleaned_data["cursor"]
        page, cursor = page_of(lines.lines_of(self.player.pk), query)
        return super().get_context_data(
            **kwargs,
            player=self.player,
            balance=lines.balance_of(self.player.pk),
            lines=page,
            cursor=cursor,
            being_reversed=lines.being_reversed(),
        )


class RedemptionForm(forms.Form):
    """Comps to spend, and on what."""

    amount = MoneyField()
    given = forms.CharField(
        label="What for", max_length=bounds.REASON_LENGTH, help_text="Such as a meal. Never cash."
    )
    pin = PinField(label="Player's PIN", help_text="Let the player type it.")


class Redeem(CommandPage):
    """The page where a cashier spends a player's comps. It ends at the voucher."""

    permission = Permission.REDEEM_COMPS
    title = submit = "Redeem comps"
    form_class = RedemptionForm

    def load(self, **path: Any) -> None:
        self.player = players.find_player(path["player_id"])
        self.about = f"{self.player.name} has {show(lines.balance_of(self.player.pk))} in comps."
        self.success_url = reverse("admin:comps", args=[self.player.pk])

    def run(self, data: dict[str, Any]) -> str:
        line = lines.redeem(self.actor, self.player.pk, **data, attempt=self.request.POST["key"])
        self.success_url = reverse("admin:comp_voucher", args=[line.pk])
        return "Print the voucher, and give it to the player. Pay no cash."


class Voucher(Page):
    """The page of one redemption, to print."""

    permission = Permission.SEE_ACCOUNTS
    template_name = "console/comp_voucher.html"

    def load(self, **path: Any) -> None:
        self.line = lines.find_line(path["line"])
        if self.line.kind != CompLine.Kind.REDEEMED:
            raise NOT_FOUND(f"There is no voucher {self.line.pk}.")
        self.title = f"Voucher {self.line.pk}"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            **kwargs,
            line=self.line,
            cashier=Staff.objects.filter(pk=self.line.staff or 0).first(),
            is_waiting=self.line.pk in lines.being_reversed(),
        )


class Reverse(CommandPage):
    """The page that asks for a redemption, or what a sitting earned, to be reversed."""

    permission = Permission.REVERSE_COMPS
    title = "Reverse comps"
    submit = "Reverse"
    form_class = ReasonForm

    def load(self, **path: Any) -> None:
        self.line = line = lines.find_line(path["line"])
        told = f"{line.player.name} {line.kind} {show(abs(line.amount))} on {lines.when(line)}."
        self.about = lines.why_not_reversible(line) or told
        self.success_url = reverse("admin:comps", args=[line.player_id])

    def run(self, data: dict[str, Any]) -> str:
        request = lines.ask_to_reverse(self.actor, self.line.pk, data["reason"])
        self.success_url = signing_url(request, str(self.success_url))
        return "Nothing changes until a supervisor has signed it."
