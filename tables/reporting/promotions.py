"""The reports of promotions: what each pool took in and paid out, and each prize."""

from collections import Counter, defaultdict

from django.db.models import Q, Sum

from payouts.books import Kind
from payouts.models import Leg, Player, PostingKind

from ..models import Claim, Pool, Prize, Table
from ..promotions import accounts, wording
from .sheet import Column, Period, Row, Sheet, summed

_FIGURES = {
    "opening": "Opening",
    "drop": "Drop",
    "moved": "Seeded or moved",
    "prizes": "Prizes",
    "closing": "Closing",
}
_OF_PRIZES = (PostingKind.PROMOTION_WON, PostingKind.PROMOTION_RETURNED)
_NOTE = (
    "Closing is the opening, the drop and what was seeded or moved, less the prizes. A prize "
    "counts when it is won, and one that goes back is taken off on that day. What the reserve "
    "gives a pool after a hit is moved. None of this is rake or win."
)
_STATUSES: dict[str, str] = {
    Prize.Status.HELD: "Held",
    Prize.Status.PAID: "Paid",
    Prize.Status.RETURNED: "Back in the pool",
}


def pools(period: Period) -> Sheet:
    """Report each pool's opening balance, drop, transfers, prizes and closing balance."""
    sums = defaultdict[int | None, Counter[str]](Counter)
    legs = Leg.objects.filter(
        account__kind__in=(Kind.POOL, Kind.POOL_DROP), posting__day__lte=period.last
    )
    during = Q(posting__day__gte=period.first)
    by_account = legs.values_list("account", "account__kind").annotate(
        before=Sum("amount", filter=~during, default=0),
        since=Sum("amount", filter=during, default=0),
    )
    for account, kind, before, since in by_account:
        figures = sums[accounts.pool_of(account)]
        figures.update(opening=before, closing=before + since)
        figures["drop" if kind == Kind.POOL_DROP else "moved"] += since
    listed = list(Pool.objects.select_related("fund").order_by("fund", "pk"))
    for pool, prizes in _prizes_by_pool(period).items():
        sums[pool].update(prizes=prizes, moved=prizes)
    rows: list[Row] = [
        {"key": pool.pk, "name": pool.name, "fund": pool.fund.name}
        | {name: int(sums[pool.pk][name]) for name in _FIGURES}
        for pool in listed
        if any(sums[pool.pk].values())
    ]
    columns = [
        Column("name", "Pool", "text"),
        Column("fund", "Fund", "text"),
        *(Column(name, label) for name, label in _FIGURES.items()),
    ]
    return Sheet(columns, rows, summed(columns, rows), charted=("drop", "prizes"), note=_NOTE)


def _prizes_by_pool(period: Period) -> Counter[int]:
    """Return what left each pool as prizes, less what came back.

    That is all that such a posting takes from the pools, as it may draw on the reserve too.
    """
    legs = Leg.objects.filter(posting__kind__in=_OF_PRIZES, posting__day__range=period.days)
    taken = Counter[int]()
    pool_of_posting = {}
    for posting, account, amount in legs.values_list("posting", "account", "amount"):
        if pool := accounts.pool_of(account):
            taken[posting] -= amount
            pool_of_posting[posting] = pool
    # The reserve may have given all of a prize, so its claim says better whose it is.
    claims = dict(legs.filter(account__kind=Kind.CLAIM).values_list("posting", "account"))
    numbers = {posting: accounts.claim_of(account) for posting, account in claims.items()}
    pools_of = dict(Claim.objects.filter(pk__in=numbers.values()).values_list("pk", "pool"))
    pool_of_posting |= {posting: pools_of[claim] for posting, claim in numbers.items()}
    found = Counter[int]()
    for posting, amount in taken.items():
        found[pool_of_posting[posting]] += amount
    return found


def prizes(period: Period) -> Sheet:
    """Report each prize that was won in a period, and how it stands now."""
    won = Prize.objects.filter(day__range=period.days).select_related("hit__pool").order_by("pk")
    tables = dict(Table.objects.values_list("pk", "name"))
    players = Player.objects.filter(pk__in=won.values("player"))
    names: dict[int | None, str] = dict(players.values_list("pk", "name"))
    rows: list[Row] = [
        {
            "key": prize.pk,
            "name": prize.hit.pool.name,
            "day": str(prize.day),
            "where": f"Hand {prize.hit.hand} at {tables[prize.hit.table]}, seat {prize.seat}",
            "player": names.get(prize.player, "Guest"),
            "part": wording.PARTS[prize.part].capitalize(),
            "amount": prize.amount,
            "status": _STATUSES[prize.status],
        }
        for prize in won
    ]
    columns = [
        Column("name", "Promotion", "text"),
        Column("day", "Gaming day", "text"),
        Column("where", "Where", "text"),
        Column("player", "Player", "text"),
        Column("part", "For", "text"),
        Column("amount", "Prize"),
        Column("status", "Now", "text"),
    ]
    return Sheet(columns, rows, note="The last column is as things stand now, and so can change.")
