"""The reports of the books themselves."""

from collections import defaultdict

from django.db.models import Count, Q, Sum

from audit.models import Staff
from payouts import cage
from payouts.books import Kind
from payouts.cash.transactions import title_of
from payouts.models import Leg, PostingKind
from payouts.models.units import CHIP_KINDS

from .account_titles import ACCOUNT_TITLES
from .sheet import Column, Period, Row, Sheet, summed

_LIABILITIES = {
    "Players' accounts": (Kind.PLAYER,),
    "Stacks at tables": (Kind.SEAT,),
    "Outstanding chips": (Kind.CHIPS,),
    "Carried pots": (Kind.CARRY, Kind.UNCLAIMED),
    "Jackpots": (Kind.METER, Kind.CONTRIBUTION, Kind.PAYOUT),
}
# Listed only for a room that has ever had some.
_RARE_LIABILITIES = {
    "Held for a signature": (Kind.HELD,),
    "Awards to be paid in cash": (Kind.DUE,),
    "Promotions, held in trust": (Kind.POOL, Kind.POOL_DROP, Kind.CLAIM),
    "Tournaments' prizes and bounties": (Kind.PRIZES,),
}
_LINE_TITLES: dict[str, str] = {
    "opening": "Opening balance",
    "closing": "Closing balance",
    PostingKind.SETTLEMENT: "Hands paid",
    PostingKind.JACKPOT: "Jackpot prizes won",
    PostingKind.JACKPOT_PAID: "Held prizes paid",
    PostingKind.JACKPOT_REFUSED: "Held prizes refused",
    PostingKind.SEED: "Jackpots seeded",
    PostingKind.PROMOTION_PAID: "Promotions' prizes paid",
    PostingKind.PROMOTION_RETURNED: "Promotions' prizes taken back",
    PostingKind.POOL_TRANSFER: "Promotions seeded",
    PostingKind.GUARANTEE: "Made up by the house",
    PostingKind.SHORTAGE: "Over or short at a table's count",
    PostingKind.DRAWER_VARIANCE: "Over or short at a drawer's count",
    PostingKind.COUNTED_WIN: "Rated tables' win",
    PostingKind.UNFOLLOWED_PLAY: "Play that was not followed",
    PostingKind.DISPUTE_PAID: "Award paid in cash",
}


def trial_balance(period: Period) -> Sheet:
    """Report each kind of account's opening balance, debits, credits and closing balance."""
    during = Q(posting__day__gte=period.first)
    sums = (
        Leg.objects.filter(posting__day__lte=period.last)
        .exclude(account__kind__in=CHIP_KINDS)
        .values("account__kind")
        .annotate(
            opening=Sum("amount", filter=~during, default=0),
            debits=-Sum("amount", filter=during & Q(amount__lt=0), default=0),
            credits=Sum("amount", filter=during & Q(amount__gt=0), default=0),
            closing=Sum("amount"),
        )
    )
    names = ("opening", "debits", "credits", "closing")
    rows: list[Row] = [
        {"name": row["account__kind"]} | {name: int(row[name]) for name in names}  # type: ignore[literal-required]
        for row in sums.order_by("account__kind")
    ]
    for row in rows:
        row["title"] = ACCOUNT_TITLES[row["name"]]
    columns = [
        Column("name", "Kind of account", "text"),
        *(Column(name, name.title()) for name in names),
        Column("title", "Accounts", "text"),
    ]
    note = (
        "A balance is a credit: what the casino owes, or has earned. What it holds is below zero."
    )
    totals = summed(columns, rows) | {"title": "Total"}
    return Sheet(columns, rows, totals, note=note, on_page=("title", *names))


def liabilities(period: Period) -> Sheet:
    """Report what the casino owes, and how each kind of posting moved it."""
    rows: list[Row] = []
    for name, kinds in (_LIABILITIES | _RARE_LIABILITIES).items():
        legs = Leg.objects.filter(account__kind__in=kinds)
        if name in _RARE_LIABILITIES and not legs.filter(posting__day__lte=period.last).exists():
            continue
        earlier = legs.filter(posting__day__lt=period.first)
        balance = earlier.aggregate(sum=Sum("amount", default=0))["sum"]
        rows.append({"name": name, "line": "opening", "amount": balance})
        during = legs.filter(posting__day__range=period.days).values_list("posting__kind")
        for kind, amount in during.annotate(Sum("amount")).order_by("posting__kind"):
            if amount:
                rows.append({"name": name, "line": kind, "amount": amount})
            balance += amount
        rows.append({"name": name, "line": "closing", "amount": balance})
    for row in rows:
        row["title"] = _LINE_TITLES.get(row["line"]) or title_of(row["line"])
    columns = [
        Column("name", "What is owed", "text"),
        Column("line", "Kind of line", "text"),
        Column("amount", "Amount"),
        Column("title", "Line", "text"),
    ]
    return Sheet(columns, rows, on_page=("name", "title", "amount"))


def cashiers(period: Period) -> Sheet:
    """Report the cash and chips that each cashier took in and paid out."""
    legs = Leg.objects.filter(
        account__in=(cage.CASH, cage.CHIPS), posting__day__range=period.days, posting__table=None
    ).exclude(posting__kind=PostingKind.DRAWER_VARIANCE)
    names = dict(Staff.objects.values_list("pk", "username"))
    sums = legs.values_list("posting__staff", "account").annotate(
        paid_in=-Sum("amount", filter=Q(amount__lt=0), default=0),
        paid_out=Sum("amount", filter=Q(amount__gt=0), default=0),
    )
    postings = dict(legs.values_list("posting__staff").annotate(Count("posting", distinct=True)))
    rows = defaultdict[int, Row](dict)
    for staff, account, paid_in, paid_out in sums:
        row = rows[staff or 0]
        row |= {"key": staff, "name": names.get(staff or 0, "The system")}
        row["postings"] = postings[staff]
        if account == cage.CASH:
            row |= {"cash_in": paid_in, "cash_out": paid_out, "net_cash": paid_in - paid_out}
        else:
            row["chips_in"] = paid_in - paid_out
    columns = [
        Column("name", "Cashier", "text"),
        Column("postings", "Postings", "count"),
        Column("cash_in", "Cash in"),
        Column("cash_out", "Cash out"),
        Column("net_cash", "Net cash"),
        Column("chips_in", "Chips in"),
    ]
    zeros = {column.name: 0 for column in columns}
    listed = [zeros | rows[key] for key in sorted(rows)]
    return Sheet(columns, listed, summed(columns, listed), charted=("cash_in", "cash_out"))
