"""One dealing at the window. Every posting of a cashier's cash or chips goes through here."""

from collections.abc import Mapping

from audit.actors import Actor, Role
from audit.db.lookups import find
from audit.log.journal import Journal

from .. import books
from ..models import CageTransaction, Drawer, IdentityCheck, PostingKind
from . import drawers, large_cash
from .drawers import CASH, CHIPS

# What a receipt or a statement calls each kind of posting that a player meets.
TITLES = {
    PostingKind.DEPOSIT: "Deposit",
    PostingKind.WITHDRAWAL: "Withdrawal",
    PostingKind.REDEMPTION: "Redemption of chips",
    PostingKind.UNCLAIMED_PAID: "Unclaimed share of a pot",
    PostingKind.CAGE_REVERSAL: "Reversal",
    PostingKind.MERGE: "Merger of two accounts",
    PostingKind.OPENING_BALANCE: "Balance brought forward",
    PostingKind.BUY_IN: "Buy-in",
    PostingKind.ADD_ON: "Add-on",
    PostingKind.BORROWING: "Chips drawn during a hand",
    PostingKind.REVERSAL: "Chips drawn during a hand, put back",
    PostingKind.CASH_OUT: "Cash-out",
    PostingKind.HAND_IN_PAID: "Chips handed in",
    PostingKind.HAND_IN_REFUSED: "Chips handed in, and refused",
    PostingKind.TABLE_CHANGE: "Change of table",
    PostingKind.CARRY_RETURNED: "Share of a carried pot",
    PostingKind.JACKPOT_PAID: "Jackpot prize",
    PostingKind.PROMOTION_PAID: "Promotion prize",
    PostingKind.PROMOTION_RETURNED: "Promotion prize, taken back",
    PostingKind.TOURNAMENT_ENTRY: "Tournament entry",
    PostingKind.TOURNAMENT_REBUY: "Tournament rebuy",
    PostingKind.TOURNAMENT_ADD_ON: "Tournament add-on",
    PostingKind.TOURNAMENT_REFUND: "Tournament refund",
    PostingKind.TOURNAMENT_PRIZE: "Tournament prize",
    PostingKind.ADJUSTMENT: "Award in a dispute",
    PostingKind.DISPUTE_PAID: "Award in a dispute",
    PostingKind.DISPUTE_COLLECTED: "Repayment in a dispute",
}


def title_of(kind: str) -> str:
    return TITLES.get(PostingKind(kind), kind.replace("_", " ").capitalize())


def find_transaction(number: int) -> CageTransaction:
    rows = CageTransaction.objects.select_related("posting", "drawer", "player", "identity")
    return find(rows, number, "receipt")


def transact(
    journal: Journal,
    kind: PostingKind,
    legs: Mapping[str, int],
    *,
    player: int | None = None,
    identity: IdentityCheck | None = None,
    proof: str = "",
    reverses: CageTransaction | None = None,
    request: int | None = None,
    cashier: int | None = None,
    hand: int | None = None,
    drawer: Drawer | None = None,
    **about: int,
) -> CageTransaction:
    """Post legs that move the cage's cash or chips, in the cashier's drawer, and watch the cash.

    The cashier is the journal's actor. Name them if that is the supervisor who signed for it.
    A kiosk has none, and gives its own ``drawer``, locked.
    """
    actor = Actor(Role.CASHIER, staff=cashier) if cashier else journal.actor
    drawer = drawer or drawers.drawer_for(journal, actor.staff)
    facts: dict[str, int | str | None] = {
        "drawer": drawer.pk,
        "player": player,
        "proof": proof,
        "identity": identity.pk if identity else None,
        "reverses": reverses.pk if reverses else None,
        "request": request,
    }
    books.lock_accounts([CASH, *legs])  # With the cash, so that receipts commit in order.
    posted = books.write_posting(journal, kind, legs, facts | about, hand=hand, actor=actor)
    made = CageTransaction.objects.create(
        posting_id=posted.number,
        drawer=drawer,
        cash=-legs.get(CASH, 0),
        chips=-legs.get(CHIPS, 0),
        player_id=player,
        proof=proof,
        identity=identity,
        reverses=reverses,
        request=request,
    )
    if made.cash < 0 and not reverses:
        drawers.require_cash(journal.actor, drawer, -made.cash, is_counted=True)
    # A reversal takes back what its original counted. It is not cash that went the other way.
    came_in = (reverses or made).cash > 0
    large_cash.count_cash(
        journal,
        player,
        cash_in=made.cash if came_in else 0,
        cash_out=0 if came_in else -made.cash,
        identity=identity,
        kiosk_drawer=drawer.pk if drawer.kiosk else None,
    )
    return made
