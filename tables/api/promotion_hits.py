"""The hands that hit a promotion, and their prizes."""

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.paging import Page, PageQuery, page_of
from audit.api.shapes import Body, Whole, id_filter
from audit.db.lookups import matching
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import INVALID, NOT_FOUND, NOT_INDEPENDENT
from payouts.api.fields import Guest, Why, identity_in, money
from payouts.problems import IDENTITY_NEEDED, INSUFFICIENT_FUNDS, NO_DRAWER, WRONG_STAGE

from .. import problems
from ..inbox.items import Item
from ..inbox.sources import Sources
from ..models import PoolHit
from ..presenters import hits_view
from ..presenters.hits_view import PoolHitView, TablePromotions
from ..promotions import entering, prizes, withdrawing
from ..state.table_state import TableState, read_table, snapshot
from .command import TableCommand, table_operation
from .fields import Cards


class SeatCards(Body):
    """The cards that one seat showed."""

    seat = Whole(*bounds.SEAT)
    cards = Cards(max_length=60)


class EnteredHands(Body):
    """The showdown of a hand whose cards were not recorded."""

    hand = Whole()
    shown = SeatCards(many=True, allow_empty=False, help_text="The winner, and any beaten hand.")
    board = Cards(max_length=60, required=False)
    pot = money(required=False, help_text="Before the rake, if the hand's record has none.")


class HitQuery(PageQuery):
    """Which hits to list."""

    pool = id_filter()
    hand = id_filter()


class HitPage(Page):
    results: list[PoolHitView]


class Withdrawal(Answer):
    """How withdrawing a hit ended."""

    request: int | None
    """If its prizes had been signed for: what another supervisor must sign to take them back."""


class AtTable(Endpoint):
    @operation(
        "get_table_promotions",
        permission=Permission.SEE_TABLES,
        gives=TablePromotions,
        refuses=[NOT_FOUND],
    )
    def get(self, call: Call, table_id: int) -> TablePromotions:
        """See a table's pools, its latest hits, and why a near miss did not qualify."""
        with snapshot():
            return hits_view.table_promotions(read_table(table_id, call.actor))


class EnterHands(TableCommand):
    @table_operation(
        "enter_promotion_hands",
        permission=Permission.DEAL,
        takes=EnteredHands,
        refuses=[
            problems.DOES_NOT_QUALIFY,
            problems.NOT_IN_HAND,
            problems.OUT_OF_RANGE,
            WRONG_STAGE,
            *problems.CARD_PROBLEMS,
        ],
        example={
            "hand": 812,
            "board": "8s8h9hThKd",
            "shown": [{"seat": 3, "cards": "8d8c"}, {"seat": 6, "cards": "JhQh"}],
        },
    )
    def post(self, call: Call, state: TableState) -> None:
        """Enter the cards of a paid hand for a promotion. A supervisor then confirms them."""
        shown = {each["seat"]: each["cards"] for each in call.data["shown"]}
        if len(shown) < len(call.data["shown"]):
            raise INVALID("A seat is named twice.")
        board, pot = call.data.get("board", ""), call.data.get("pot")
        entering.enter(state, entering.Entered(call.data["hand"], shown, board, pot))


class Hits(Endpoint):
    @operation(
        "list_promotion_hits", permission=Permission.SEE_PAYOUTS, takes=HitQuery, gives=HitPage
    )
    def get(self, call: Call) -> HitPage:
        """List the hands that have hit a promotion, with their prizes.

        Two tables' hits may appear out of order, so follow the feed to be sure of every one.
        """
        found = matching(PoolHit.objects.all(), call.data, pool="pool", hand="hand")
        with snapshot():
            page, cursor = page_of(hits_view.with_details(found), call.data)
            return HitPage(results=[hits_view.hit_view(hit) for hit in page], next=cursor)


class WithdrawHit(Endpoint):
    @operation(
        "withdraw_promotion_hit",
        permission=Permission.APPROVE_PRIZES,
        takes=Why,
        gives=Withdrawal,
        refuses=[NOT_FOUND, WRONG_STAGE],
    )
    def post(self, call: Call, number: int) -> Withdrawal:
        """Take back a hit that should not count. Any money that is held goes back to its pool."""
        request = withdrawing.withdraw(call.actor, number, call.data["reason"])
        return Withdrawal(request=request.pk if request else None)


class PayPrize(Endpoint):
    @operation(
        "pay_promotion_prize",
        permission=Permission.HANDLE_CASH,
        takes=Guest,
        gives=Item,
        refuses=[
            NOT_FOUND,
            WRONG_STAGE,
            NOT_INDEPENDENT,
            NO_DRAWER,
            IDENTITY_NEEDED,
            INSUFFICIENT_FUNDS,
            problems.FAILS_CHECK,
        ],
    )
    def post(self, call: Call, number: int) -> Item:
        """Pay a guest's `promotion_prize` in cash, once a supervisor has signed for it."""
        prizes.pay_in_cash(call.actor, number, identity_in(call.data))
        return Sources().promotion_prize(prizes.find_prize(number))


class RefusePrize(Endpoint):
    @operation(
        "refuse_promotion_prize",
        permission=Permission.APPROVE_PRIZES,
        takes=Why,
        gives=Item,
        refuses=[NOT_FOUND, WRONG_STAGE],
    )
    def post(self, call: Call, number: int) -> Item:
        """Give a `promotion_prize` that nobody has collected back to its pool."""
        prizes.return_unclaimed(call.actor, number, call.data["reason"])
        return Sources().promotion_prize(prizes.find_prize(number))
