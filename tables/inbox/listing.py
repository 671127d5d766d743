"""Listing what waits for a signature, and what has lately had its last."""

from datetime import UTC, datetime

from django.db.models import Max

from audit import cases, signatures
from audit.actors import Actor
from audit.identity.independence import why_not_independent
from audit.models import Dispute, SignatureRequest
from audit.policy.permissions import Permission, require
from payouts import jackpots
from payouts.cash import signed_payments
from payouts.models import Count, Payout, PayTable, Slip

from ..models import Prize
from ..pit import slips
from ..promotions import prizes
from .items import Item
from .sources import Sources

LATEST = 20  # Of each kind.
_LONG_AGO = datetime.min.replace(tzinfo=UTC)


def waiting(actor: Actor) -> list[Item]:
    """List everything that waits for anybody's signature."""
    require(actor, Permission.SEE_PAYOUTS)
    source = Sources()
    last_counts = Count.objects.values("table").annotate(last=Max("pk")).values("last")
    disputes = cases.with_status(Dispute.objects.order_by("pk"), cases.AWAITING_APPROVAL)
    items = [
        *map(source.request, signed_payments.payable()),
        *map(source.request, signatures.waiting()),
        *map(source.prize, jackpots.waiting_payouts().order_by("pk")),
        *map(source.promotion_prize, prizes.at_the_cage()),
        *map(
            source.count, Count.objects.filter(pk__in=last_counts, signed_by=None, refused_by=None)
        ),
        *map(source.slip, slips.unfinished()),
        *map(source.pay_table, PayTable.objects.filter(approval=None, refusal=None)),
        *(source.award(cases.find_case(actor, dispute.pk)) for dispute in disputes),
    ]
    for item in items:
        if item.waits_for != actor.role:
            continue
        if item.kind == "promotion_prize" and prizes.is_being_taken_back(
            prizes.find_prize(item.number).hit_id
        ):
            item.obstacle = "Taking this prize back waits for a supervisor."
        elif item.kind == "request" and item.signed_by:
            is_own = item.asked_by and item.asked_by.id == actor.staff
            item.obstacle = None if is_own else "The cashier who asked pays it."
        elif item.kind == "request":
            item.obstacle = signatures.obstacle(actor, signatures.find_request(item.number))
        else:
            earlier = (each.id for each in (item.asked_by, *item.signed_by) if each)
            item.obstacle = why_not_independent(actor, *earlier)
    return items


def decided(actor: Actor) -> list[Item]:
    """List the latest of each kind that have been signed or refused, newest first."""
    require(actor, Permission.SEE_PAYOUTS)
    source = Sources()
    requests = SignatureRequest.objects.exclude(signature=None).select_related("signature")
    pay_tables = PayTable.objects.exclude(approval=None, refusal=None).exclude(proposed_by=None)
    disputes = Dispute.objects.filter(events__kind__in=(cases.Kind.APPROVED, cases.Kind.DECLINED))
    numbers = disputes.order_by("-pk").values_list("pk", flat=True).distinct()[:LATEST]
    items = [
        *map(source.request, requests.order_by("-pk")[:LATEST]),
        *map(source.prize, Payout.objects.exclude(paid=False, refusal="").order_by("-pk")[:LATEST]),
        *map(
            source.count,
            Count.objects.exclude(signed_by=None, refused_by=None).order_by("-pk")[:LATEST],
        ),
        *map(
            source.promotion_prize, Prize.objects.exclude(settled_by=None).order_by("-pk")[:LATEST]
        ),
        *map(source.slip, Slip.objects.exclude(pk__in=slips.unfinished()).order_by("-pk")[:LATEST]),
        *map(source.pay_table, pay_tables.order_by("-pk")[:LATEST]),
        *(source.award(cases.find_case(actor, number)) for number in numbers),
    ]
    answered = [item for item in items if item.waits_for is None]
    return sorted(answered, key=lambda item: item.at or _LONG_AGO, reverse=True)
