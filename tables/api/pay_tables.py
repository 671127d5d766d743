"""Pay tables, and their exact odds."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from rest_framework import serializers

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.paging import Page, PageQuery, page_of
from audit.api.shapes import Body, Text, Whole
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import INVALID, NAME_TAKEN, NOT_FOUND, NOT_INDEPENDENT
from payouts import pay_tables
from payouts.api.fields import money
from payouts.models import FIRST_GAME, PayTable
from payouts.problems import WRONG_STAGE

from ..presenters.pays_view import PaysView, pays_views
from ..problems import FAVOURS_PLAYER
from ..rules.games import GAMES
from ..rules.stakes import MAX_ANTE
from ..wagers import pay_odds

if TYPE_CHECKING:
    from ..rules.odds.pricing import Odds
    from ..rules.odds.strategy import Strategy

_EXAMPLE_PAYS = [1, 2, 3, 4, 5, 7, 20, 50, 100]


class Pays(Body):
    """The odds of a game's pay table, to one, from the weakest hand up."""

    pays = serializers.ListField(
        child=Whole(*bounds.ODDS),
        help_text="One for each line of the game's first wager: the call bet, or the ante bonus.",
    )
    more_pays = serializers.DictField(
        child=serializers.ListField(child=Whole(*bounds.ODDS)),
        required=False,
        help_text='Those of its other wagers, such as `{"pair_plus_pays": [1, 4, 6, 30, 40]}`.',
    )
    game = Text(max_length=20, required=False, help_text="`caribbean` by default.")


class NewPayTable(Pays):
    """A pay table to propose."""

    name = Text(max_length=bounds.NAME_LENGTH, help_text="A name in use gets its next version.")


class OddsBody(Pays):
    """A pay table to price, with any cap on its payouts."""

    max_payout = money(required=False)
    ante = Whole(1, MAX_ANTE, required=False, help_text="Needed with `max_payout`.")
    call_antes = Whole(
        *bounds.CALL_ANTES, required=False, help_text="The call bet. By default, the game's."
    )


class ApprovalBody(Body):
    """The approval of a pay table."""

    favours_player = serializers.BooleanField(default=False, help_text="Approve it even so.")


class PayTableView(Answer):
    """One version of a pay table."""

    id: int
    name: str
    version: int
    pays: list[int]
    """To one, for each of `hands`."""
    game: str = FIRST_GAME
    hands: list[str] = []
    """What each line pays on, from the weakest hand up."""
    approved: bool
    wagers: list[PaysView] = []
    """What each wager pays. The first is `pays` again, and any others are `more_pays`."""


class PayTablePage(Page):
    """A page of pay tables."""

    results: list[PayTableView]


class OutcomeView(Answer):
    """One way that a round can end, and how many deals end so."""

    outcome: str
    deals: int
    net: float
    """To the player, in antes or, for a side bet, in its stakes."""


class StrategyView(Answer):
    """A way to play, and what it costs."""

    lines: list[str]
    house_edge: float


class SideBetOddsView(Answer):
    """The exact odds of a side bet at fixed odds, over every hand that a player can hold."""

    name: str
    title: str
    deals: int
    house_edge: float
    """Of its stake, for a player who calls with every hand that it pays."""
    variance: float
    outcomes: list[OutcomeView]


class OddsView(Answer):
    """The exact odds of a pay table, over every possible deal."""

    deals: int
    house_edge: float
    """Of the ante, under best play."""
    variance: float
    favours_player: bool
    """On the ante, or on any side bet."""
    outcomes: list[OutcomeView]
    side_bets: list[SideBetOddsView] = []
    """Each is priced apart: the figures above leave them out."""
    strategy: StrategyView | None = None
    """The best play that fits in a few lines."""
    simple_strategies: list[StrategyView] = []


def odds_view(
    pays: list[int],
    max_payout: int | None = None,
    ante: int | None = None,
    call_antes: int | None = None,
    game: str = FIRST_GAME,
    more_pays: Mapping[str, list[int]] | None = None,
) -> OddsView:
    """Work out a pay table's exact odds. A cap on payouts needs the ante too."""
    game = game.lower()
    version = pay_odds.whole_version(game, pays, more_pays)
    _require_priceable(game, max_payout, ante, call_antes)
    terms = (version, max_payout, ante or 1, call_antes, game)
    odds = pay_odds.odds_of(*terms)
    ways = pay_odds.strategies_for(*terms)
    side_bets = [
        _side_bet_view(name, pay_odds.bank_of(game).words[name], priced.odds)
        for name, priced in pay_odds.side_bet_odds(version, game).items()
    ]
    return OddsView(
        deals=odds.deals,
        house_edge=float(odds.house_edge),
        variance=float(odds.variance),
        favours_player=odds.house_edge <= 0 or any(bet.house_edge <= 0 for bet in side_bets),
        outcomes=_outcome_views(odds),
        side_bets=side_bets,
        strategy=_strategy_view(ways.best),
        simple_strategies=[_strategy_view(way) for way in ways.simple],
    )


def _require_priceable(
    code: str, max_payout: int | None, ante: int | None, call_antes: int | None
) -> None:
    """Refuse a game that has no exact odds, and terms on which no table could deal it."""
    game = GAMES[code]
    if not pay_odds.is_priced(code):
        raise INVALID(f"There are no exact odds for {game.name}.")
    if max_payout and not game.has_option("max_payout"):
        raise INVALID(f"{game.name} has no cap on payouts.")
    if max_payout and not ante:
        raise INVALID("What a cap on payouts costs depends on the ante, so give that too.")
    if call_antes not in (None, game.the_bank.call_antes) and not game.has_option("call_antes"):
        raise INVALID(f"{game.name} has only one size of call bet, so leave out call_antes.")


def _outcome_views(odds: "Odds") -> list[OutcomeView]:
    return [
        OutcomeView(outcome=outcome.name, deals=outcome.deals, net=float(outcome.net))
        for outcome in odds.outcomes
    ]


def _side_bet_view(name: str, title: str, odds: "Odds") -> SideBetOddsView:
    return SideBetOddsView(
        name=name,
        title=title,
        deals=odds.deals,
        house_edge=float(odds.house_edge),
        variance=float(odds.variance),
        outcomes=_outcome_views(odds),
    )


def _strategy_view(strategy: "Strategy") -> StrategyView:
    return StrategyView(lines=list(strategy.lines), house_edge=float(strategy.house_edge))


def _pay_table_view(table: PayTable) -> PayTableView:
    wagers = pays_views(pay_odds.bank_of(table.game), table.pays)
    return PayTableView(
        id=table.pk,
        name=table.name,
        version=table.version,
        pays=wagers[0].pays,
        game=table.game,
        hands=wagers[0].hands,
        approved=pay_tables.is_approved(table),
        wagers=wagers,
    )


class PayTables(Endpoint):
    """The routes that list and propose pay tables."""

    @operation(
        "list_pay_tables", permission=Permission.SEE_ROOM, takes=PageQuery, gives=PayTablePage
    )
    def get(self, call: Call) -> PayTablePage:
        """List every version of every pay table."""
        page, cursor = page_of(PayTable.objects.select_related("approval"), call.data)
        return PayTablePage(results=[_pay_table_view(each) for each in page], next=cursor)

    @operation(
        "propose_pay_table",
        permission=Permission.SET_UP_PAY_TABLES,
        takes=NewPayTable,
        gives=PayTableView,
        status=201,
        refuses=[NAME_TAKEN],
        example={"name": "Standard", "pays": _EXAMPLE_PAYS},
    )
    def post(self, call: Call) -> PayTableView:
        """Propose a pay table. No table can use it until another supervisor approves."""
        return _pay_table_view(pay_odds.propose(call.actor, **call.data))


class Approve(Endpoint):
    @operation(
        "approve_pay_table",
        permission=Permission.SET_UP_PAY_TABLES,
        takes=ApprovalBody,
        gives=PayTableView,
        refuses=[NOT_INDEPENDENT, NOT_FOUND, WRONG_STAGE, FAVOURS_PLAYER],
    )
    def post(self, call: Call, number: int) -> PayTableView:
        """Approve another's pay table. Its exact house edge is logged."""
        return _pay_table_view(pay_odds.approve(call.actor, number, **call.data))


class PriceOdds(Endpoint):
    @operation(
        "price_pay_table",
        permission=Permission.SEE_SET_UP,
        takes=OddsBody,
        gives=OddsView,
        example={"pays": _EXAMPLE_PAYS, "max_payout": 500000, "ante": 10000},
        acts=False,
    )
    def post(self, call: Call) -> OddsView:
        """Get the exact odds of any pay table. The first time takes some seconds."""
        return odds_view(**call.data)
