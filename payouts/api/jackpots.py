"""Progressive jackpots, and the payouts that wait."""

from typing import Any

from rest_framework import serializers

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.paging import Page, PageQuery, page_of
from audit.api.shapes import Body, Text, Whole
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import NAME_TAKEN, NOT_FOUND, NOT_INDEPENDENT

from .. import jackpots
from ..models import Jackpot, Payout
from ..problems import IDENTITY_NEEDED, INSUFFICIENT_FUNDS, NO_DRAWER, WRONG_STAGE
from .fields import Guest, identity_in, money


class NewJackpot(Body):
    """The terms of a new jackpot."""

    name = Text(max_length=bounds.NAME_LENGTH)
    stake = money()
    share = Whole(
        *bounds.JACKPOT_SHARE, help_text="Of each stake, for the meter, in hundredths of a percent."
    )
    seed = money(0)
    four_of_a_kind = money(0)
    full_house = money(0)
    flush = money(0)
    approval_above = money(0, help_text="A greater prize waits for a supervisor.")


class JackpotChanges(NewJackpot):
    """Changes to a jackpot's terms. What is left out stays as it is."""

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        for field in fields.values():
            field.required = False
        return fields


class PayoutQuery(Body):
    """Which prizes to list."""

    paid = serializers.BooleanField(default=False, help_text="List the latest paid ones instead.")


class JackpotView(Answer):
    """A jackpot's terms, and the present amount of its meter."""

    id: int
    name: str
    meter: int
    stake: int
    share: int
    seed: int
    four_of_a_kind: int
    full_house: int
    flush: int
    approval_above: int


class ChangedTerms(Answer):
    """How a request to change a jackpot ended."""

    request: int | None
    """What another supervisor must sign. Null if the terms were those already."""


class JackpotPage(Page):
    results: list[JackpotView]


class PayoutView(Answer):
    """A jackpot prize that was held for a supervisor's approval."""

    id: int
    hand: int
    table: int
    seat: int
    player: int | None
    hand_class: str
    amount: int
    approved_by: int | None
    paid: bool
    refusal: str = ""
    """Why a supervisor refused it, if one did."""


class PayoutList(Answer):
    results: list[PayoutView]


def _jackpot_view(jackpot: Jackpot) -> JackpotView:
    terms = {name: getattr(jackpot, name) for name in jackpots.TERMS}
    return JackpotView(id=jackpot.pk, meter=jackpots.meter(jackpot.pk), **terms)


class Jackpots(Endpoint):
    @operation("list_jackpots", permission=Permission.SEE_ROOM, takes=PageQuery, gives=JackpotPage)
    def get(self, call: Call) -> JackpotPage:
        """List the jackpots, with their meters."""
        page, cursor = page_of(Jackpot.objects.all(), call.data)
        return JackpotPage(results=[_jackpot_view(jackpot) for jackpot in page], next=cursor)

    @operation(
        "add_jackpot",
        permission=Permission.SET_UP_JACKPOTS,
        takes=NewJackpot,
        gives=JackpotView,
        status=201,
        refuses=[NAME_TAKEN],
    )
    def post(self, call: Call) -> JackpotView:
        """Add a jackpot, which the house seeds. Any number of banked tables can then share it.

        Every prize is held until a second supervisor has signed for its terms, under `to-sign/`.
        """
        return _jackpot_view(jackpots.add_jackpot(call.actor, **call.data))


class ChangeJackpot(Endpoint):
    @operation(
        "change_jackpot",
        permission=Permission.SET_UP_JACKPOTS,
        takes=JackpotChanges,
        gives=ChangedTerms,
        refuses=[NOT_FOUND, NAME_TAKEN, WRONG_STAGE],
        example={"flush": 7500},
    )
    def post(self, call: Call, number: int) -> ChangedTerms:
        """Ask to change a jackpot's terms. They change when another supervisor signs."""
        request = jackpots.change_jackpot(call.actor, number, **call.data)
        return ChangedTerms(request=request.pk if request else None)


class Payouts(Endpoint):
    @operation(
        "list_payouts",
        permission=Permission.SEE_PAYOUTS,
        takes=PayoutQuery,
        gives=PayoutList,
    )
    def get(self, call: Call) -> PayoutList:
        """List the prizes that wait to be paid: the latest 500."""
        listed = (
            Payout.objects.filter(paid=True) if call.data["paid"] else jackpots.waiting_payouts()
        )
        found = listed.order_by("-pk")[:500]
        return PayoutList(
            results=[PayoutView.model_validate(payout, from_attributes=True) for payout in found]
        )


class SignPayout(Endpoint):
    @operation(
        "sign_payout",
        permission=Permission.SIGN_PAYOUTS,
        takes=Guest,
        gives=PayoutView,
        refuses=[
            NOT_FOUND,
            WRONG_STAGE,
            NOT_INDEPENDENT,
            NO_DRAWER,
            IDENTITY_NEEDED,
            INSUFFICIENT_FUNDS,
        ],
    )
    def post(self, call: Call, number: int) -> PayoutView:
        """As a supervisor, approve a prize. As a cashier, pay an approved one to a guest."""
        return PayoutView.model_validate(
            jackpots.sign_payout(call.actor, number, identity_in(call.data)), from_attributes=True
        )
