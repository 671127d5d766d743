"""The jackpot prizes that a hand would have won, on the jackpot's terms and meter of the time."""

from typing import Any

from django.db.models import Q, Sum

from audit.log import entries, results
from audit.log.journal import SETUP
from audit.log.kinds import EntryKind
from payouts import jackpots
from payouts.models import Account, Leg, PostingKind

from ..gameplay.hand_log import FinishedHand
from ..rules import progressive
from ..rules.progressive import Hit
from ..rules.state import Hand


def side_bets(finished: FinishedHand) -> dict[int, int]:
    """Return the stake of each seat that made the side bet."""
    return {each["seat"]: each["amount"] for each in finished.started.data["side_bets"]}


def hits_due(finished: FinishedHand, hand: Hand) -> list[Hit]:
    """Return the prizes that ``hand``, a replay of a finished hand, wins."""
    classes = progressive.paying_hands(hand, set(side_bets(finished)))
    if not classes:
        return []
    hit = entries.first_of_hand(finished.closed.hand or 0, EntryKind.JACKPOT_HIT)
    logged: dict[str, Any] = hit.data if hit else {"meter": 0, "hits": []}
    terms = _terms_then(finished) | {each["hand_class"]: each["amount"] for each in logged["hits"]}
    meter = logged["meter"]
    if not meter and any(name in progressive.FROM_THE_METER for name in classes.values()):
        meter = _meter_then(finished, terms["share"])
    return progressive.hits(classes, meter, terms, hand.terms.chip)


def _terms_then(finished: FinishedHand) -> dict[str, int]:
    """Return the jackpot's fixed prizes and its share, with every later change taken back."""
    jackpot = jackpots.find_jackpot(finished.started.data["jackpot"])
    terms = {name: getattr(jackpot, name) for name in (*progressive.FIXED, "share")}
    for change in entries.since(SETUP, finished.closed.time, EntryKind.JACKPOT_CHANGED):
        if change.data["jackpot"] == jackpot.pk:
            terms |= {name: was for name, was in change.data["before"].items() if name in terms}
    return terms


def _meter_then(finished: FinishedHand, share: int) -> int:
    """Return the meter as it stood once the hand's own side bets had fed it."""
    jackpot = finished.started.data["jackpot"]
    feeds = Q(name__startswith=jackpots.feed_account(jackpot, ""))
    accounts = Account.objects.filter(feeds | Q(name=jackpots.meter_account(jackpot)))
    legs = Leg.objects.filter(account__in=list(accounts.values_list("name", flat=True)))
    postings = entries.of_hand(finished.closed.hand or 0, EntryKind.POSTING)
    taken = [each for each in postings if results.posting_kind(each) == PostingKind.SIDE_BETS]
    if taken:
        legs = legs.filter(posting__lte=taken[0].data["posting"])
        unfed = 0
    else:  # The hand was void, so its stakes were never taken.
        legs = legs.filter(posting__at__lte=finished.closed.time)
        unfed, _ = progressive.contribution(sum(side_bets(finished).values()), share, 0)
    total: int = legs.aggregate(total=Sum("amount", default=0))["total"]
    return total + unfed
