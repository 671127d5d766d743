"""The cashier's window: players, their accounts, their cash and their limits."""

from datetime import timedelta
from typing import Any

from django import forms
from django.db.models import Q
from django.urls import reverse, reverse_lazy
from django.utils import timezone

from audit import days
from audit.policy import bounds
from audit.policy.permissions import Permission, may
from payouts import cage, players
from payouts.api.players import player_view, player_views
from payouts.currency import show
from payouts.models import Leg, Player

from ..models import Seat, Table
from ..pit import exclusion
from ..reporting.people import ratings
from ..reporting.sheet import Period
from .fields import CardField, MoneyField, PinField, WholeField
from .pages import CommandPage, Page
from .reports import table_of
from .searches import PlayerField

_MOST_LISTED = 25


class FindPlayer(Page):
    """The page that finds players by card or name."""

    permission = Permission.FIND_PLAYERS
    title = "Players"
    template_name = "console/players.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        asked = self.request.GET.get("q", "").replace("\0", "").strip()
        found = Player.objects.filter(Q(card=asked) | Q(name__icontains=asked)).order_by("-pk")
        listed = player_views(list(found[: _MOST_LISTED + 1]))
        return super().get_context_data(
            **kwargs, asked=asked, players=listed[:_MOST_LISTED], more=len(listed) > _MOST_LISTED
        )


class PlayerPage(Page):
    """The page of one player: their account, their seats and their rating."""

    permission = Permission.SEE_ACCOUNTS
    template_name = "console/player.html"

    def load(self, **path: Any) -> None:
        self.player = player_view(path["player_id"])
        self.title = self.player.name

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        legs = Leg.objects.filter(account=players.account_of(self.player.id))
        month = Period(days.today() - timedelta(days=30), days.today())
        rating = {}
        if may(self.actor, Permission.SEE_PLAYERS_HANDS):
            rating = table_of(ratings(month, self.player.id))
        return super().get_context_data(
            **kwargs,
            **rating,
            player=self.player,
            legs=legs.select_related("posting").order_by("-pk")[:_MOST_LISTED],
            seats=Seat.objects.filter(player=self.player.id).select_related("table", "account"),
        )


class NewPin(forms.Form):
    """A PIN, typed twice."""

    pin = PinField(label="PIN", help_text="4 to 12 digits. Let the player type it.")
    again = PinField(label="PIN again")

    def clean_again(self) -> None:
        if self.cleaned_data.get("pin") not in (None, self.cleaned_data["again"]):
            raise forms.ValidationError("The two PINs differ.")


class NewPlayer(NewPin):
    """The name, card and PIN of a player to register."""

    name = forms.CharField(max_length=bounds.PLAYER_NAME_LENGTH)
    card = CardField(label="Card number", required=False, help_text="Left empty, one is generated.")
    field_order = ["name", "card"]


class Amount(forms.Form):
    """An amount of money."""

    amount = MoneyField()


class Redemption(Amount):
    """The chips to redeem, and whose they are."""

    player = PlayerField(
        required=False, help_text="If known, so that it counts towards their cash."
    )


class LimitForm(forms.Form):
    """A player's daily loss limit."""

    limit = MoneyField(
        0,
        label="Daily loss limit",
        required=False,
        help_text="Left empty, there is none. A higher limit waits for a whole gaming day to pass.",
    )


class ExclusionForm(forms.Form):
    """The length of a self-exclusion, and the player's consent."""

    days = WholeField(bounds.DAYS_EXCLUDED)
    sure = forms.BooleanField(
        label="The player asks for this, and knows that it cannot be shortened"
    )


class PaidIn(Amount):
    """A deposit, in cash or in chips."""

    paid_in = forms.ChoiceField(
        choices=[("cash", "Cash"), ("chips", "Chips")], initial="cash", widget=forms.RadioSelect
    )


class Register(CommandPage):
    """The page that registers a player."""

    permission = Permission.REGISTER_PLAYERS
    title = submit = "Register a player"
    form_class = NewPlayer
    success_url = reverse_lazy("admin:players")

    def run(self, data: dict[str, Any]) -> str:
        player = players.register(self.actor, data["name"], data["pin"], data["card"])
        self.success_url = reverse_lazy("admin:player", args=[player.pk])
        return f"{player.name} has card {player.card}."


class Redeem(CommandPage):
    """The page that pays cash for chips."""

    permission = Permission.HANDLE_CASH
    title = submit = "Redeem chips"
    form_class: type[forms.Form] = Redemption
    success_url = reverse_lazy("admin:players")

    def run(self, data: dict[str, Any]) -> str:
        player = data["player"].pk if data["player"] else None
        cage.redeem_chips(self.actor, data["amount"], player)
        return f"Pay {show(data['amount'])} in cash for the chips."


class Share(Amount):
    """An unclaimed share of a carried pot, and its table."""

    table = forms.ModelChoiceField(Table.objects.filter(kind=Table.Kind.LIVE).only("name"))


class PayUnclaimed(Redeem):
    """The page that pays a guest their share of a carried pot."""

    title = submit = "Pay an unclaimed share"
    about = "For a guest who had left when a carried pot was divided."
    form_class = Share

    def run(self, data: dict[str, Any]) -> str:
        cage.pay_unclaimed(self.actor, data["table"].pk, data["amount"])
        return f"Pay {show(data['amount'])} in cash."


class ForAPlayer(CommandPage):
    """The base of the commands about one player, which return to that player's page."""

    permission = Permission.HANDLE_CASH

    def load(self, **path: Any) -> None:
        self.player = player_view(path["player_id"])
        self.title = self.submit
        self.about = f"{self.player.name}, whose balance is {show(self.player.balance)}."

    def get_success_url(self) -> str:
        return reverse("admin:player", args=[self.player.id])


class Deposit(ForAPlayer):
    """The page that pays cash or chips into a player's account."""

    submit = "Deposit"
    form_class = PaidIn

    def run(self, data: dict[str, Any]) -> str:
        in_chips = data["paid_in"] == "chips"
        cage.deposit(self.actor, self.player.id, data["amount"], in_chips=in_chips)
        return f"{show(data['amount'])} in {data['paid_in']} is deposited."


class Withdraw(ForAPlayer):
    """The page that pays cash out of a player's account."""

    submit = "Withdraw"
    form_class = Amount

    def run(self, data: dict[str, Any]) -> str:
        cage.withdraw(self.actor, self.player.id, data["amount"])
        return f"Pay {show(data['amount'])} in cash."


class ResetPin(ForAPlayer):
    """The page that replaces a player's PIN."""

    permission = Permission.REGISTER_PLAYERS
    submit = "Reset the PIN"
    form_class = NewPin

    def run(self, data: dict[str, Any]) -> str:
        players.unlock(self.actor, self.player.id, data["pin"])
        return "The PIN is replaced."


class Unlock(ForAPlayer):
    """The page that unlocks a card after too many wrong PINs."""

    permission = Permission.UNLOCK_PLAYERS
    submit = "Lift the lock-out"

    def run(self, data: dict[str, Any]) -> str:
        players.unlock(self.actor, self.player.id)
        return "The card works again."


class SetLimit(ForAPlayer):
    """The page that sets or lifts a player's daily loss limit."""

    permission = Permission.PROTECT_PLAYERS
    submit = "Set the loss limit"
    form_class = LimitForm

    def run(self, data: dict[str, Any]) -> str:
        exclusion.set_loss_limit(self.actor, self.player.id, data["limit"])
        return "The limit is set."


class Exclude(ForAPlayer):
    """The page that records a player's self-exclusion."""

    permission = Permission.PROTECT_PLAYERS
    submit = "Self-exclude"
    form_class = ExclusionForm

    def run(self, data: dict[str, Any]) -> str:
        until = timezone.now() + timedelta(days=data["days"])
        exclusion.exclude(self.actor, self.player.id, until)
        return "The player can no longer play or deposit, and can still withdraw."
