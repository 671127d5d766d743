"""Counting a live table's tray and drop, which closes one shift and opens the next."""

from collections import Counter
from collections.abc import Mapping

from django.db.models import Sum

from audit import days
from audit.models import Entry
from audit.problems import INVALID, NOT_FOUND
from payouts import books, cage
from payouts.books import POSTING, Kind
from payouts.models import Count, Leg, Shift
from payouts.problems import WRONG_STAGE

from .desk import Desk
from .models import Table
from .problems import HAND_IN_PLAY, OCCUPIED
from .slips import VAULT, as_logged, worth

# Whatever the house's side of a table's postings gains, its tray and its drop box gain.
_THE_HOUSES = (Kind.HOUSE, Kind.RAKE, Kind.CONTRIBUTION, Kind.METER, Kind.PAYOUT)


def enter(desk: Desk, chips: Mapping[int, int], drop: int = 0, *, final: bool = False) -> Count:
    """The dealer's count is the first signature. It is blind: nothing says what it should be."""
    desk.require_dealer("A count")
    _require_stillness(desk, final=final)
    if desk.table.shift is None and (drop or final):
        raise INVALID("No shift is open, so this is an opener: it has no drop, and closes nothing.")
    count = Count.objects.create(
        table=desk.table.pk,
        chips=as_logged(chips),
        drop=drop,
        final=final,
        after_entry=desk.table.last_entry,
        counted_by=desk.actor.staff or 0,
        at=desk.now,
    )
    data = {"count": count.pk, "chips": count.chips, "total": worth(chips), "drop": drop}
    desk.journal.write("count.entered", data | {"final": final})
    return count


def pending(table: int) -> Count | None:
    """Only the latest count can be signed."""
    count = Count.objects.filter(table=table).order_by("pk").last()
    return count if count and count.signed_by is None else None


def total_of(count: Count) -> int:
    return worth({int(denomination): number for denomination, number in count.chips.items()})


def sign(desk: Desk, number: int) -> None:
    table, count = desk.table, pending(desk.table.pk)
    desk.require_kind(Table.Kind.LIVE, "A count")
    if count is None or count.pk != number:
        raise NOT_FOUND(f"Count {number} does not wait for a signature at this table.")
    _require_stillness(desk, final=count.final)
    if Entry.objects.filter(
        chain=desk.journal.chain, seq__gt=count.after_entry, kind=POSTING
    ).exists():
        raise WRONG_STAGE("Money has moved since that count. The dealer must count again.")
    count.signed_by, total = desk.actor.staff, total_of(count)
    count.save()
    desk.journal.write("count.signed", {"count": number})
    if table.shift:
        _close_shift(desk, Shift.objects.get(pk=table.shift), total, count.drop)
    if not count.final:
        _open_shift(desk, total)


def _require_stillness(desk: Desk, *, final: bool) -> None:
    if desk.play:
        raise HAND_IN_PLAY(f"Hand {desk.play.number} is in play. Count once it has been paid.")
    if final and desk.seats:
        raise OCCUPIED("Cash out every seat before the last count.")


def _open_shift(desk: Desk, opener: int) -> None:
    tray = desk.account(Kind.TRAY)
    change = opener + books.balance_of(tray)
    variance = change if Shift.objects.filter(table=desk.table.pk).exists() else 0
    desk.post("opener", {tray: -change, VAULT: change})
    desk.post(
        "shortage", {desk.account(Kind.SHORTAGE): variance, desk.account(Kind.CHIPS): -variance}
    )
    shift = Shift.objects.create(
        table=desk.table.pk, opened_at=desk.now, opener=opener, opening_variance=variance
    )
    desk.table.shift = shift.pk
    data = {"shift": shift.pk, "opener": opener, "variance": variance}
    desk.journal.write("count.shift_opened", data)


def _close_shift(desk: Desk, shift: Shift, closer: int, drop: int) -> None:
    legs = Leg.objects.filter(posting__shift=shift.pk).values_list("posting__kind", "account__kind")
    moved = Counter[str]()
    for _, account, amount in legs.annotate(Sum("amount")):
        if account == Kind.PLAYER:
            moved["buy_ins" if amount < 0 else "cash_outs"] += abs(amount)
        elif account in _THE_HOUSES or account == Kind.CASH:
            moved["recorded" if account in _THE_HOUSES else "cash"] += amount
    slips = Leg.objects.filter(posting__shift=shift.pk, account=desk.account(Kind.TRAY))
    sent = dict(slips.values_list("posting__kind").annotate(Sum("amount")))
    figures = {
        "closer": closer,
        "drop": drop,
        "fills": -sent.get("fill", 0),
        "credits": sent.get("credit", 0),
    }
    figures |= {name: moved[name] for name in ("buy_ins", "cash_outs", "recorded")}
    gained = closer + figures["credits"] + drop + moved["buy_ins"]
    figures["win"] = gained - moved["cash_outs"] - shift.opener - figures["fills"]
    figures["variance"] = figures["win"] - moved["recorded"]
    _post_count(desk, closer, drop, taken=-moved["cash"], variance=figures["variance"])
    day = days.day_of(desk.now)
    Shift.objects.filter(pk=shift.pk).update(closed_at=desk.now, day=day, **figures)
    desk.journal.write("count.shift_closed", {"shift": shift.pk, "opener": shift.opener} | figures)
    desk.table.shift = None


def _post_count(desk: Desk, closer: int, drop: int, *, taken: int, variance: int) -> None:
    """Bring the books to what was counted. A chip that is missing is in somebody's pocket."""
    tray, cash = desk.account(Kind.TRAY), desk.account(Kind.CASH)
    change = closer + books.balance_of(tray)
    desk.post("closer", {tray: -change, VAULT: change})
    legs = {cash: taken - drop, desk.account(Kind.CHIPS): drop - taken - variance}
    desk.post("shortage", legs | {desk.account(Kind.SHORTAGE): variance})
    desk.post("drop", {cash: drop, cage.CASH: -drop})
