"""Comps: their rates, a player's lines, and redeeming and reversing."""

from datetime import datetime

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.paging import Page, PageQuery, page_of
from audit.api.shapes import Body, Text, Whole
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import NOT_FOUND, NOT_INDEPENDENT
from payouts import players
from payouts.api import fields
from payouts.api.fields import Asked, Money, Why, money
from payouts.problems import INSUFFICIENT_FUNDS, LOCKED_OUT, NOT_ADMITTED, WRONG_PIN, WRONG_STAGE

from ..comps import lines, rates
from ..models import CompLine, CompRate


class CompRateBody(Body):
    """What some play is to earn."""

    game = Text(
        max_length=bounds.GAME_NAME_LENGTH,
        default="",
        help_text="A game's code, or a rated table's game. Leave it out for any game.",
    )
    least_stake = money(0, default=0, help_text="The big blind, or else the least bet or ante.")
    per_hour = Whole(
        *bounds.COMPS_PER_HOUR,
        allow_null=True,
        help_text="In minor units. With `share` it is the most. Null withdraws the rate.",
    )
    share = Whole(
        *bounds.COMP_SHARE,
        required=False,
        help_text="Of the player's loss in theory, in hundredths of a percent.",
    )


class CompRedemptionBody(Money):
    """Comps to spend, and on what."""

    given = Text(max_length=bounds.REASON_LENGTH, help_text="What the player gets, such as a meal.")
    pin = fields.pin(help_text="The player's.")


class CompRateView(Answer):
    """A rate that is in force."""

    game: str | None
    """Null for any game that has no fitting rate of its own."""
    least_stake: int
    per_hour: int
    share: int | None
    since: datetime
    play: str
    """What it is for, in words."""
    earns: str
    """What it earns, in words."""


class CompRateList(Answer):
    results: list[CompRateView]


class CompLineView(Answer):
    """One change to a player's comps."""

    id: int
    """A redemption's is the number of its voucher."""
    kind: str
    """`earned`, `redeemed` or `reversal`."""
    amount: int
    """Below zero if it takes comps away."""
    at: datetime
    given: str | None
    """What a redemption was for."""
    seconds: int | None
    """How long the play lasted that earned it."""
    reverses: int | None
    reversed_by: int | None


class CompsView(Page):
    """A player's comps, with a page of their lines."""

    balance: int
    results: list[CompLineView]


class CompVoucher(CompLineView):
    """A redemption that has just been made."""

    balance: int
    """The comps that are left."""


def rate_view(rate: CompRate) -> CompRateView:
    return CompRateView(
        game=rate.game or None,
        least_stake=rate.least_stake,
        per_hour=rate.per_hour or 0,
        share=rate.share,
        since=rate.since,
        play=rates.play_in_words(rate.game, rate.least_stake),
        earns=rates.terms_in_words(rate.per_hour, rate.share),
    )


def line_view(line: CompLine) -> CompLineView:
    """Show a line, without the reason for a reversal: that is for staff."""
    return CompLineView(
        id=line.pk,
        kind=line.kind,
        amount=line.amount,
        at=line.at,
        given=line.note if line.kind == CompLine.Kind.REDEEMED else None,
        seconds=line.seconds,
        reverses=line.reverses_id,
        reversed_by=line.reversal.pk if hasattr(line, "reversal") else None,
    )


class CompRates(Endpoint):
    @operation("list_comp_rates", permission=Permission.SEE_ROOM, gives=CompRateList)
    def get(self, call: Call) -> CompRateList:
        """List the rates at which play earns comps now."""
        return CompRateList(
            results=[rate_view(each) for each in rates.in_force(rates.every_rate())]
        )

    @operation(
        "set_comp_rate",
        permission=Permission.SET_UP_COMPS,
        takes=CompRateBody,
        gives=Asked,
        refuses=[WRONG_STAGE],
        example={"game": "NT", "least_stake": 200, "per_hour": 150},
    )
    def post(self, call: Call) -> Asked:
        """Ask for a rate, in place of any for that game and stake. It holds once it is signed."""
        return Asked(request=rates.ask_to_set(call.actor, **call.data).pk)


class PlayersComps(Endpoint):
    @operation(
        "get_comps",
        permission=Permission.SEE_ACCOUNTS,
        takes=PageQuery,
        gives=CompsView,
        refuses=[NOT_FOUND],
    )
    def get(self, call: Call, player_id: int) -> CompsView:
        """Get a player's comps. A sitting's are added within a minute of its end."""
        players.require_own(call.actor, player_id)
        page, cursor = page_of(lines.lines_of(player_id), call.data)
        return CompsView(
            balance=lines.balance_of(player_id), results=list(map(line_view, page)), next=cursor
        )


class RedeemComps(Endpoint):
    @operation(
        "redeem_comps",
        permission=Permission.REDEEM_COMPS,
        takes=CompRedemptionBody,
        gives=CompVoucher,
        refuses=[
            NOT_FOUND,
            NOT_INDEPENDENT,
            INSUFFICIENT_FUNDS,
            WRONG_PIN,
            LOCKED_OUT,
            *NOT_ADMITTED,
        ],
        example={"amount": 1250, "given": "Lunch", "pin": "0417"},
    )
    def post(self, call: Call, player_id: int) -> CompVoucher:
        """Spend a player's comps on a voucher. No money moves."""
        line = lines.redeem(call.actor, player_id, **call.data, attempt=call.key)
        return CompVoucher(**dict(line_view(line)), balance=lines.balance_of(player_id))


class ReverseComps(Endpoint):
    @operation(
        "reverse_comps",
        permission=Permission.REVERSE_COMPS,
        takes=Why,
        gives=Asked,
        refuses=[NOT_FOUND, WRONG_STAGE],
        example={"reason": "Typed 125.00 for 12.50."},
    )
    def post(self, call: Call, number: int) -> Asked:
        """Ask to undo a redemption, or to take back what a sitting earned."""
        return Asked(request=lines.ask_to_reverse(call.actor, number, **call.data).pk)
