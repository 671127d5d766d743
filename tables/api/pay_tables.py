"""Pay tables, and their exact odds."""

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

from ..problems import FAVOURS_PLAYER
from ..rules.stakes import MAX_ANTE
from ..wagers import pay_odds

_EXAMPLE_PAYS = [1, 2, 3, 4, 5, 7, 20, 50, 100]


class Pays(Body):
    """The odds that a Caribbean Stud pay table pays, from the weakest hand up."""

    pays = serializers.ListField(child=Whole(*bounds.ODDS), min_length=9, max_length=9)


class NewPayTable(Body):
    """A pay table to propose."""

    pays = serializers.ListField(
        child=Whole(*bounds.ODDS), help_text="One for each of its game's lines."
    )
    game = Text(max_length=20, required=False, help_text="`caribbean` by default.")
    name = Text(max_length=bounds.NAME_LENGTH, help_text="A name in use gets its next version.")


class OddsBody(Pays):
    """A pay table to price, with any cap on its payouts."""

    max_payout = money(required=False)
    ante = Whole(1, MAX_ANTE, required=False, help_text="Needed with `max_payout`.")
    call_antes = Whole(*bounds.CALL_ANTES, required=False, help_text="The call bet. 2 by default.")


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


class PayTablePage(Page):
    """A page of pay tables."""

    results: list[PayTableView]


class OutcomeView(Answer):
    """One way that a round can end, and how many deals end so."""

    outcome: str
    deals: int
    net: float
    """To the player, in antes."""


class OddsView(Answer):
    """The exact odds of a pay table, over every possible deal."""

    deals: int
    house_edge: float
    """Of the ante, under best play."""
    variance: float
    favours_player: bool
    outcomes: list[OutcomeView]


def odds_view(
    pays: list[int],
    max_payout: int | None = None,
    ante: int | None = None,
    call_antes: int | None = None,
) -> OddsView:
    """Work out a pay table's exact odds. A cap on payouts needs the ante too."""
    if max_payout and not ante:
        raise INVALID("What a cap on payouts costs depends on the ante, so give that too.")
    odds = pay_odds.odds_of(pays, max_payout, ante or 1, call_antes)
    return OddsView(
        deals=odds.deals,
        house_edge=float(odds.house_edge),
        variance=float(odds.variance),
        favours_player=odds.house_edge <= 0,
        outcomes=[
            OutcomeView(outcome=outcome.name, deals=outcome.deals, net=float(outcome.net))
            for outcome in odds.outcomes
        ],
    )


def _pay_table_view(table: PayTable) -> PayTableView:
    return PayTableView(
        id=table.pk,
        name=table.name,
        version=table.version,
        pays=table.pays,
        game=table.game,
        hands=list(pay_odds.declared_pays(table.game).names),
        approved=pay_tables.is_approved(table),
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
