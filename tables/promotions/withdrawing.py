"""Taking a hit back: because its hand was put right, or on a supervisor's word."""

from django.db.models import QuerySet

from audit import signatures
from audit.actors import Actor
from audit.log.journal import CAGE, Journal, journal_of
from audit.models import SignatureRequest
from audit.policy.permissions import Permission, require
from audit.problems import INVALID
from payouts import books
from payouts.currency import show
from payouts.models import PostingKind
from payouts.players import account_of
from payouts.problems import WRONG_STAGE

from ..models import Claim, PoolHit, Prize
from . import accounts, claims, entering, funds, hits, prizes


def withdraw_hand(journal: Journal, hand: int, reason: str) -> None:
    """Take back every hit of a hand that is corrected, restated or struck out."""
    counting = PoolHit.objects.filter(hand=hand).exclude(status=PoolHit.Status.WITHDRAWN)
    found = dict(counting.order_by("pk").values_list("pk", "pool__fund"))
    funds.lock(found.values())
    for number in found:
        hit = hits.find_hit(number)
        if not why_not(hit):
            _withdraw(journal, hit, reason)


def withdraw(actor: Actor, number: int, reason: str) -> SignatureRequest | None:
    """Take back one hit. If its prizes are signed for, return the request to take those back."""
    require(actor, Permission.APPROVE_PRIZES)
    if not reason.strip():
        raise INVALID("Withdrawing a hit needs a reason.")
    with journal_of(CAGE, actor) as journal:
        funds.lock([hits.find_hit(number).pool.fund_id])
        hit = hits.find_hit(number)
        if obstacle := why_not(hit):
            raise WRONG_STAGE(obstacle)
        return _withdraw(journal, hit, reason)


def why_not(hit: PoolHit) -> str | None:
    """Return why a hit cannot be withdrawn, if it cannot."""
    if hit.status == PoolHit.Status.WITHDRAWN:
        return "That hit has been withdrawn already."
    if prizes.is_being_taken_back(hit.pk):
        return "Taking back its prizes waits under To sign."
    return None


def _not_returned(hit: int) -> QuerySet[Prize]:
    return Prize.objects.filter(hit=hit).exclude(status=Prize.Status.RETURNED).order_by("pk")


def _withdraw(journal: Journal, hit: PoolHit, reason: str) -> SignatureRequest | None:
    claim = hit.claim
    if hit.status == PoolHit.Status.ENTERED and hit.request:
        signatures.call_off(journal, hit.request, reason)
        entering.withdraw_all(journal, entering.entered_for(hit.request), reason)
        return None
    if claim and claim.request and claim.status == Claim.Status.WAITING:
        signatures.call_off(journal, claim.request, reason)
        claims.give_back(journal, claim)
    elif claim and (amount := sum(prize.amount for prize in _not_returned(hit.pk))):
        about = {"hit": hit.pk, "claim": claim.pk, "pool": hit.pool_id, "reason": reason}
        return TakeBackPrizes.ask(journal, prizes.subject_of(hit.pk), amount, **about)
    claims.mark_withdrawn(journal, hit, reason)
    return None


class TakeBackPrizes(signatures.Act):
    """Taking back a hit's prizes after they were signed for.

    The pool is the players', so the house makes good what has been spent or paid in cash.
    """

    kind = "promotion_take_back"

    @property
    def hit(self) -> PoolHit:
        return hits.find_hit(self.details["hit"])

    def lock(self) -> None:
        funds.lock([self.hit.pool.fund_id])

    def summary(self) -> signatures.Summary:
        hit = self.hit
        won = Prize.objects.filter(hit=hit.pk)
        in_cash = sum(prize.amount for prize in won if prize.was_paid_in_cash)
        lost = f", and {show(in_cash)} has been paid in cash" if in_cash else ""
        return signatures.Summary(
            f"Taking back the prizes of {hit.pool}: {claims.describe(hit)}",
            f"They have been signed for{lost}. "
            f"The reason to take them back: {self.details['reason']}",
            f"The pool has its {show(self.request.amount or 0)} again. Each account gives back its "
            "prize as far as its balance goes, and the house makes good the rest.",
        )

    def carry_out(self, journal: Journal) -> None:
        hit = self.hit
        won = list(_not_returned(hit.pk))
        held = sum(prize.amount for prize in won if prize.status == Prize.Status.HELD)
        in_accounts = [
            prize for prize in won if prize.status == Prize.Status.PAID and not prize.settled_by
        ]
        payees = prizes.lock_payees(in_accounts)
        legs = {accounts.of_claim(self.details["claim"]): -held}
        for prize in in_accounts:
            account = account_of(payees[prize.pk].pk)
            owed = prize.amount - legs.get(account, 0)
            legs[account] = -min(owed, books.balance_of(account))
        legs[accounts.of_pool(hit.pool_id)] = sum(prize.amount for prize in won)
        legs[accounts.of_house(hit.pool.fund_id)] = -sum(legs.values())
        about = {"claim": self.details["claim"], "hit": hit.pk, "request": self.request.pk}
        books.post(journal, PostingKind.PROMOTION_RETURNED, legs, hand=hit.hand, **about)
        _not_returned(hit.pk).update(status=Prize.Status.RETURNED)
        claims.mark_withdrawn(journal, hit, self.details["reason"])
