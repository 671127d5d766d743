"""Claiming a pool's money for a hit, and holding it until a supervisor signs or refuses."""

from collections.abc import Sequence
from typing import Any

from audit import days, signatures
from audit.log.journal import Journal
from audit.log.kinds import EntryKind
from audit.policy import bounds
from payouts import books
from payouts.books import Kind
from payouts.currency import show
from payouts.models import PostingKind

from ..models import Claim, PoolHit, Prize, Table
from ..rules.promotions.shares import kept_back, payment
from . import accounts, funds, prizes, wording


def make_claim(journal: Journal, hits: Sequence[PoolHit]) -> Claim:
    """Take what some hits have won out of their pool, and ask for a signature on it.

    They are one bad beat, or the high hands that tie in one period. The caller has locked the fund.
    """
    first = hits[0]
    terms = funds.terms_of(first.version_id)
    held = accounts.balances([first.pool_id, terms.reserve])
    sharers = [(hit, seat) for hit in hits for seat in hit.seats]
    due = payment(
        funds.promotion_in(terms, first.pool_id),
        [seat["part"] for _, seat in sharers],
        pool=held[first.pool_id],
        reserve=held[terms.reserve],
        kept=kept_back(terms),
    )
    total = sum(due.amounts)
    claim = Claim.objects.create(
        pool_id=first.pool_id,
        amount=total,
        from_reserve=due.from_reserve,
        status=Claim.Status.WAITING if total else Claim.Status.SIGNED,
    )
    numbers = [hit.pk for hit in hits]
    PoolHit.objects.filter(pk__in=numbers).update(status=PoolHit.Status.WON, claim=claim)
    won = Prize.objects.bulk_create(
        Prize(claim=claim, hit=hit, amount=amount, day=days.today(), **seat)
        for (hit, seat), amount in zip(sharers, due.amounts, strict=True)
        if amount
    )
    if total:
        about = {"claim": claim.pk, "pool": first.pool_id}
        claim.request = PayClaim.ask(journal, f"claim:{claim.pk}", total, **about).pk
        claim.save(update_fields=["request"])
    data: dict[str, Any] = {
        "claim": claim.pk,
        "pool": first.pool_id,
        "hits": numbers,
        "request": claim.request,
        "in_pool": held[first.pool_id],
        "in_reserve": held[terms.reserve],
        "from_reserve": due.from_reserve,
        "prizes": [prizes.as_logged(prize) for prize in won],
    }
    journal.write(EntryKind.PROMOTION_WON, data, hand=first.hand)
    books.open_accounts([Kind.CLAIM], claim.pk)
    legs = legs_of_claim(claim.pk, first.pool_id, terms.reserve, total, due.from_reserve)
    books.post(journal, PostingKind.PROMOTION_WON, legs, hand=first.hand, claim=claim.pk)
    return claim


def legs_of_claim(
    claim: int, pool: int, reserve: int, amount: int, from_reserve: int
) -> dict[str, int]:
    """Return the legs that take a claim out of its pool. Negative amounts put it back."""
    return {
        accounts.of_claim(claim): amount,
        accounts.of_pool(pool): from_reserve - amount,
        accounts.of_pool(reserve): -from_reserve,
    }


def give_back(journal: Journal, claim: Claim) -> None:
    """Return a claim that was never signed to its pool, and the reserve's part to the reserve.

    The period of a high hand is then decided again, among the hands that still stand.
    """
    first = claim.hits.earliest("pk")
    reserve = funds.terms_of(first.version_id).reserve
    Claim.objects.filter(pk=claim.pk).update(status=Claim.Status.RETURNED)
    Prize.objects.filter(claim=claim).update(status=Prize.Status.RETURNED)
    legs = legs_of_claim(claim.pk, claim.pool_id, reserve, -claim.amount, -claim.from_reserve)
    books.post(journal, PostingKind.PROMOTION_RETURNED, legs, hand=first.hand, claim=claim.pk)
    if first.period_end:
        decided = (PoolHit.Status.WON, PoolHit.Status.BEATEN)
        rivals = PoolHit.objects.filter(pool=claim.pool_id, period_end=first.period_end)
        rivals.filter(status__in=decided).update(status=PoolHit.Status.STANDING, claim=None)


def mark_withdrawn(journal: Journal, hit: PoolHit, reason: str) -> None:
    """Record that a hit counts no more."""
    reason = reason[: bounds.REASON_LENGTH]
    PoolHit.objects.filter(pk=hit.pk).update(
        status=PoolHit.Status.WITHDRAWN, withdrawn_by=journal.actor.staff, reason=reason
    )
    data = {"hit": hit.pk, "pool": hit.pool_id, "reason": reason}
    journal.write(EntryKind.PROMOTION_WITHDRAWN, data, hand=hit.hand)


def describe(hit: PoolHit) -> str:
    """Name a hit for staff, such as "Seat 3 lost with four eights in hand 12 at Table 4"."""
    table = Table.objects.values_list("name", flat=True).get(pk=hit.table)
    return f"{wording.what_hit(hit.seats, hit.strength)} in hand {hit.hand} at {table}"


class PayClaim(signatures.Act):
    """The signature that pays a claim: to players' accounts at once, and to guests at the cage."""

    kind = "promotion_prizes"

    @property
    def claim(self) -> Claim:
        return Claim.objects.select_related("pool").get(pk=self.details["claim"])

    @property
    def hits(self) -> list[PoolHit]:
        return list(PoolHit.objects.filter(prizes__claim=self.claim).distinct().order_by("pk"))

    def lock(self) -> None:
        funds.lock([self.claim.pool.fund_id])

    def involved(self) -> list[int | None]:
        """List the hands' dealers, and whoever withdrew a better high hand of the period."""
        hits = self.hits
        staff = [hit.dealer for hit in hits]
        if period_end := hits[0].period_end:
            rivals = PoolHit.objects.filter(pool=hits[0].pool_id, period_end=period_end)
            staff += [each.withdrawn_by for each in rivals if each.strength > hits[0].strength]
        return staff

    def summary(self) -> signatures.Summary:
        claim = self.claim
        hits = self.hits
        what = f"{claim.pool}: {'. '.join(map(describe, hits))}"
        told = [wording.cards_shown(hit.shown, hit.board) for hit in hits]
        if any(hit.request for hit in hits):
            told.append("A dealer entered the cards, and the floor confirmed them.")
        before = " ".join([*told, f"{show(claim.amount)} is held."])
        won = claim.prizes.select_related("hit").order_by("-amount", "pk")
        return signatures.Summary(what, before, " ".join(map(prizes.describe, won)))

    def carry_out(self, journal: Journal) -> None:
        Claim.objects.filter(pk=self.details["claim"]).update(status=Claim.Status.SIGNED)
        prizes.pay_accounts(journal, self.claim)

    def outcome(self) -> str:
        if self.claim.prizes.filter(status=Prize.Status.HELD).exists():
            return "Players with accounts are paid. The others go to the cashier."
        return "The prizes are in the players' accounts."

    def give_up(self, journal: Journal) -> None:
        hits = self.hits
        give_back(journal, self.claim)
        for hit in hits:
            mark_withdrawn(journal, hit, self.request.signature.reason)
