"""Promotional funds and their promotions: seeing them, and asking to change them."""

from typing import Any

from rest_framework import serializers

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.shapes import Body, Text, Whole
from audit.models import SignatureRequest
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import NAME_TAKEN, NOT_FOUND
from payouts.api.fields import Asked, Why, money
from payouts.api.jackpots import ChangedTerms
from payouts.problems import INSUFFICIENT_FUNDS, WRONG_STAGE

from ..pit import promotions
from ..presenters.promotions_view import FundView, fund_views
from ..problems import INVALID_SETUP
from ..promotions import transfers
from ..rules.promotions.terms import KINDS
from ..state.table_state import snapshot

_OF_TERMS = (NOT_FOUND, NAME_TAKEN, INVALID_SETUP)
PROMOTION_KINDS = [str(kind) for kind in KINDS]


def _share(of_what: str, *, required: bool = False) -> Whole:
    return Whole(*bounds.SHARE, required=required, help_text=f"{of_what} 2500 is 25%.")


def _all_optional(fields: dict[str, Any]) -> dict[str, Any]:
    for field in fields.values():
        field.required = False
    return fields


class NewFund(Body):
    """A promotional drop, and the tables that take it."""

    name = Text(max_length=bounds.NAME_LENGTH)
    drop = money(help_text="What is taken from each pot that qualifies.")
    least_pot = money(help_text="Before the rake.")
    least_players = Whole(*bounds.PLAYERS_DEALT_IN, required=False, help_text="Dealt in.")
    tables = serializers.ListField(
        child=Whole(), required=False, max_length=bounds.FUND_TABLES.most
    )


class FundChanges(NewFund):
    """Changes to a fund's terms. What is left out stays as it is."""

    def get_fields(self) -> dict[str, Any]:
        return _all_optional(super().get_fields())


class PromotionTerms(Body):
    """What a promotion's pool gets, what wins it, and how it is paid."""

    name = Text(max_length=bounds.NAME_LENGTH)
    share = _share("Of the fund's drop.", required=True)
    least_hand = Text(
        max_length=bounds.NAME_LENGTH,
        help_text="A class and its ranks, such as `four_of_a_kind:8` or `full_house:AJ`.",
    )
    both_hole_cards = serializers.BooleanField(required=False, help_text="At first, true.")
    least_pot = money(0, required=False)
    least_players = Whole(*bounds.PLAYERS_DEALT_IN, required=False, help_text="Dealt in.")
    loser_share = _share("Of a bad beat's pool: at first, half.")
    winner_share = _share("Of a bad beat's pool: at first, a quarter.")
    table_share = _share("Of a bad beat's pool, for the others dealt in: at first, a quarter.")
    reseed = money(0, required=False, help_text="What the reserve starts a bad beat again with.")
    prize = money(required=False, help_text="A high hand's prize for each period. It needs one.")
    period_minutes = Whole(*bounds.PERIOD_MINUTES, required=False, help_text="At first, 60.")


class NewPromotion(PromotionTerms):
    """A bad beat or a high hand, in a fund."""

    fund = Whole()
    kind = serializers.ChoiceField(PROMOTION_KINDS)


class PromotionChanges(PromotionTerms):
    """Changes to a promotion's terms. What is left out stays as it is."""

    def get_fields(self) -> dict[str, Any]:
        return _all_optional(super().get_fields())


class PoolTransfer(Why):
    """Money to move from one pool to another, or between a pool and the house."""

    from_pool = Whole(required=False, help_text="Left out, the house seeds `to_pool`.")
    to_pool = Whole(required=False, help_text="Left out, the house has its seed back.")
    amount = money()


class FundList(Answer):
    results: list[FundView]


def _changed(request: SignatureRequest | None) -> ChangedTerms:
    return ChangedTerms(request=request.pk if request else None)


class Funds(Endpoint):
    @operation("list_funds", permission=Permission.SEE_ROOM, gives=FundList)
    def get(self, call: Call) -> FundList:
        """List the promotional funds, with their pools, rules and present high hands."""
        with snapshot():
            return FundList(results=fund_views())

    @operation(
        "add_fund",
        permission=Permission.SET_UP_PROMOTIONS,
        takes=NewFund,
        gives=Asked,
        refuses=_OF_TERMS,
        example={"name": "Hold'em promotions", "drop": 100, "least_pot": 2000, "tables": [3, 4]},
    )
    def post(self, call: Call) -> Asked:
        """Ask for a new fund. Once it is signed and has a promotion, its tables take the drop."""
        return Asked(request=promotions.add_fund(call.actor, **call.data).pk)


class ChangeFund(Endpoint):
    @operation(
        "change_fund",
        permission=Permission.SET_UP_PROMOTIONS,
        takes=FundChanges,
        gives=ChangedTerms,
        refuses=_OF_TERMS,
        example={"tables": [3, 4, 7]},
    )
    def post(self, call: Call, number: int) -> ChangedTerms:
        """Ask to change a fund's drop or tables. They change when another supervisor signs."""
        return _changed(promotions.change_fund(call.actor, number, **call.data))


class Promotions(Endpoint):
    @operation(
        "add_promotion",
        permission=Permission.SET_UP_PROMOTIONS,
        takes=NewPromotion,
        gives=Asked,
        refuses=_OF_TERMS,
        example={
            "fund": 1,
            "kind": "bad_beat",
            "name": "Bad beat",
            "share": 5000,
            "least_hand": "four_of_a_kind:8",
        },
    )
    def post(self, call: Call) -> Asked:
        """Ask for a new bad beat or high hand. It starts when another supervisor signs."""
        return Asked(request=promotions.add_promotion(call.actor, **call.data).pk)


class ChangePromotion(Endpoint):
    @operation(
        "change_promotion",
        permission=Permission.SET_UP_PROMOTIONS,
        takes=PromotionChanges,
        gives=ChangedTerms,
        refuses=[*_OF_TERMS, WRONG_STAGE],
        example={"least_hand": "full_house:AJ"},
    )
    def post(self, call: Call, number: int) -> ChangedTerms:
        """Ask to change a promotion's terms. A hand in play keeps those that it was dealt under."""
        return _changed(promotions.change_promotion(call.actor, number, **call.data))


class EndPromotion(Endpoint):
    @operation(
        "end_promotion",
        permission=Permission.SET_UP_PROMOTIONS,
        gives=Asked,
        refuses=[NOT_FOUND, WRONG_STAGE],
    )
    def post(self, call: Call, number: int) -> Asked:
        """Ask to end a promotion. Its money stays in its pool, until that is moved to another."""
        return Asked(request=promotions.end_promotion(call.actor, number).pk)


class Transfers(Endpoint):
    @operation(
        "move_pool_money",
        permission=Permission.SET_UP_PROMOTIONS,
        takes=PoolTransfer,
        gives=Asked,
        refuses=[NOT_FOUND, INSUFFICIENT_FUNDS],
        example={"to_pool": 2, "amount": 500000, "reason": "The first seed."},
    )
    def post(self, call: Call) -> Asked:
        """Ask to seed a pool, to move money between pools, or to give the house its seed back."""
        data = call.data
        sides = (data.get("from_pool"), data.get("to_pool"))
        return Asked(request=transfers.ask(call.actor, *sides, data["amount"], data["reason"]).pk)
