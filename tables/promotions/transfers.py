"""Seeding a pool, and moving money between pools. Each takes two supervisors."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Sum

from audit import signatures
from audit.actors import Actor
from audit.log.journal import CAGE, Journal, journal_of
from audit.models import SignatureRequest
from audit.policy import bounds
from audit.policy.permissions import Permission, require
from audit.problems import INVALID
from payouts import books
from payouts.currency import money_refusal, show
from payouts.models import Leg, PostingKind
from payouts.problems import INSUFFICIENT_FUNDS

from ..models import Pool
from . import accounts, funds


def ask(
    actor: Actor, source: int | None, target: int | None, amount: int, reason: str
) -> SignatureRequest:
    """Ask to move money from one pool to another. ``None`` stands for the house.

    The house can have back only what it has seeded: the rest is the players'.
    """
    require(actor, Permission.SET_UP_PROMOTIONS)
    bounds.MONEY.check(amount, "An amount")
    if not reason.strip():
        raise INVALID("Moving a pool's money needs a reason.")
    if source == target:
        raise INVALID("Name two different pools, or one pool and the house.")
    pools = [funds.find_pool(pool) for pool in (source, target) if pool is not None]
    _require_covered(source, target, amount)
    fund = pools[0].fund_id
    with journal_of(CAGE, actor) as journal:
        about = {"fund": fund, "from_pool": source, "to_pool": target, "reason": reason}
        return Transfer.ask(journal, f"fund:{fund}", amount, **about)


def seeded(fund: int) -> int:
    """Return what the house has seeded a fund with, less what it has had back."""
    legs = Leg.objects.filter(
        account=accounts.of_house(fund), posting__kind=PostingKind.POOL_TRANSFER
    )
    total: int = legs.aggregate(total=Sum("amount", default=0))["total"]
    return -total


def legs_of(details: Mapping[str, Any], amount: int) -> dict[str, int]:
    """Return the legs of the transfer that a request's details describe."""
    house = accounts.of_house(details["fund"])
    source, target = details["from_pool"], details["to_pool"]
    return {
        accounts.of_pool(source) if source else house: -amount,
        accounts.of_pool(target) if target else house: amount,
    }


def _require_covered(source: int | None, target: int | None, amount: int) -> None:
    if source is None:
        return
    held = accounts.balances([source])[source]
    if amount > held:
        reason = "The pool holds {held}, which does not cover {given}."
        raise money_refusal(INSUFFICIENT_FUNDS, reason, held=held, given=amount)
    if target is None and amount > (most := seeded(funds.find_pool(source).fund_id)):
        reason = "The house can have back only the {most} that it seeded. The rest is the players'."
        raise money_refusal(INSUFFICIENT_FUNDS, reason, most=most)


class Transfer(signatures.Act):
    """A seed from the house, its repayment, or a move between two pools."""

    kind = "pool_transfer"
    can_be_cancelled = True

    def _pool(self, side: str) -> Pool | None:
        return funds.find_pool(self.details[side]) if self.details[side] else None

    def lock(self) -> None:
        funds.lock(pool.fund_id for pool in map(self._pool, ("from_pool", "to_pool")) if pool)

    def summary(self) -> signatures.Summary:
        source, target = self._pool("from_pool"), self._pool("to_pool")
        what = f"Money from {source or 'the house'} to {target or 'the house'}"
        what = f"{what}: {self.details['reason']}"
        amount = self.request.amount or 0
        if hasattr(self.request, "signature"):
            return signatures.Summary(what, "Nothing has moved.", f"{show(amount)} has moved.")
        gains = {pool: gain for pool, gain in ((source, -amount), (target, amount)) if pool}
        held = accounts.balances([pool.pk for pool in gains])
        return signatures.Summary(
            what,
            " ".join(f"{pool} holds {show(held[pool.pk])}." for pool in gains),
            " ".join(f"{pool} holds {show(held[pool.pk] + gains[pool])}." for pool in gains),
        )

    def carry_out(self, journal: Journal) -> None:
        source, target = self.details["from_pool"], self.details["to_pool"]
        amount = self.request.amount or 0
        _require_covered(source, target, amount)
        legs = legs_of(self.details, amount)
        books.post(journal, PostingKind.POOL_TRANSFER, legs, request=self.request.pk)
