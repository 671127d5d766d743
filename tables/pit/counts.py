"""Counting a live table's tray and drop, which closes one shift and opens the next."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.db.models import Sum

from audit import days
from audit.log import entries
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require
from audit.problems import INVALID, NOT_FOUND
from payouts import books, cage
from payouts.books import Kind
from payouts.models import Count, Leg, PostingKind, Shift, Slip
from payouts.problems import WRONG_STAGE

from ..models import Table
from ..problems import HAND_IN_PLAY, OCCUPIED
from ..state.table_state import TableState
from .slips import VAULT, as_logged, worth

# Whatever the house's side of a table's postings gains, its tray and its drop box gain.
_HOUSE_ACCOUNTS = (
    Kind.HOUSE,
    Kind.RAKE,
    Kind.CONTRIBUTION,
    Kind.METER,
    Kind.PAYOUT,
    Kind.UNCLAIMED,
)


def enter(
    state: TableState, chips: Mapping[int, int], drop: int = 0, *, final: bool = False
) -> Count:
    """Enter a count of the tray and the drop, for a supervisor to sign.

    The dealer's count is the first signature. It is blind: nothing says what it should be.
    """
    require(state.actor, Permission.COUNT_TRAY)
    state.require_dealer("A count")
    _require_stillness(state, final=final)
    if state.table.shift is None and final:
        raise INVALID("No shift is open, so this count is an opener, and cannot be the last.")
    count = Count.objects.create(
        table=state.table.pk,
        chips=as_logged(chips),
        drop=drop,
        final=final,
        after_entry=state.table.last_entry,
        counted_by=state.actor.staff or 0,
        at=state.now,
    )
    data = {"count": count.pk, "chips": count.chips, "total": worth(chips), "drop": drop}
    state.journal.write(EntryKind.COUNT_ENTERED, data | {"final": final})
    return count


def pending(table: int) -> Count | None:
    """Return the table's count that waits for a signature. Only the latest can be signed."""
    count = Count.objects.filter(table=table).order_by("pk").last()
    return count if count and count.signed_by is None else None


def total_of(count: Count) -> int:
    """Return the value of the chips in a count."""
    return worth({int(denomination): number for denomination, number in count.chips.items()})


def sign(state: TableState, number: int) -> None:
    """Sign a count, which closes any open shift and, unless it is the last, opens the next."""
    require(state.actor, Permission.SIGN_COUNTS)
    table = state.table
    count = pending(state.table.pk)
    state.require_kind(Table.Kind.LIVE, "A count")
    if count is None or count.pk != number:
        raise NOT_FOUND(f"Count {number} does not wait for a signature at this table.")
    _require_stillness(state, final=count.final)
    if entries.next_after(state.journal.chain, count.after_entry, EntryKind.POSTING):
        raise WRONG_STAGE("Money has moved since that count. The dealer must count again.")
    count.signed_by = state.actor.staff
    total = total_of(count)
    count.save()
    state.journal.write(EntryKind.COUNT_SIGNED, {"count": number})
    follows_on = bool(table.shift)
    if follows_on:
        _close_shift(state, Shift.objects.get(pk=table.shift or 0), total, count.drop)
    if not count.final:
        _open_shift(state, total, count.drop, follows_on=follows_on)


def _require_stillness(state: TableState, *, final: bool) -> None:
    """Refuse a count during a hand, and the last count while anybody is seated."""
    if state.in_play:
        raise HAND_IN_PLAY(f"Hand {state.in_play.number} is in play. Count once it has been paid.")
    if final and state.seats:
        raise OCCUPIED("Cash out every seat before the last count.")


def _open_shift(state: TableState, opener: int, drop: int, *, follows_on: bool) -> None:
    """Open a shift with the tray as counted.

    Play may have gone on with no shift open. The opener answers for that time too.
    """
    last = Shift.objects.filter(table=state.table.pk).order_by("pk").last()
    variance = 0
    if not follows_on:
        variance = drop + books.balance_of(state.account(Kind.CASH))
        if last:
            moved = _money_moved(
                posting__table=last.table, posting__shift=None, posting__at__gte=last.closed_at
            )
            variance = _win(last.closer or 0, opener, drop, moved) - moved["recorded"]
        _post_count(state, PostingKind.OPENER, opener, drop, variance)
    shift = Shift.objects.create(
        table=state.table.pk, opened_at=state.now, opener=opener, opening_variance=variance
    )
    state.table.shift = shift.pk
    data = {"shift": shift.pk, "opener": opener, "opening_variance": variance}
    state.journal.write(EntryKind.COUNT_SHIFT_OPENED, data)


def _close_shift(state: TableState, shift: Shift, closer: int, drop: int) -> None:
    """Close a shift, and record its win and its variance from the books."""
    moved = _money_moved(posting__shift=shift.pk)
    win = _win(shift.opener, closer, drop, moved)
    counted = {"closer": closer, "drop": drop, "win": win, "variance": win - moved["recorded"]}
    figures = {name: counted.get(name, moved[name]) for name in Shift.FIGURES}
    _post_count(state, PostingKind.CLOSER, closer, drop, figures["variance"])
    day = days.day_of(state.now)
    Shift.objects.filter(pk=shift.pk).update(closed_at=state.now, day=day, **figures)
    state.journal.write(
        EntryKind.COUNT_SHIFT_CLOSED, {"shift": shift.pk, "day": str(day)} | figures
    )
    state.table.shift = None


def _win(opener: int, closer: int, drop: int, moved: Counter[str]) -> int:
    """Return the table's win between two counts, going by its chips and cash."""
    gained = closer + moved["credits"] + drop + moved["buy_ins"]
    return gained - moved["cash_outs"] - opener - moved["fills"]


def _money_moved(**postings: Any) -> Counter[str]:
    """Total the postings' buy-ins, cash-outs, fills, credits and recorded win."""
    legs = Leg.objects.filter(**postings).exclude(account=VAULT)
    totals = legs.values_list("posting__kind", "account__kind").annotate(Sum("amount"))
    moved: Counter[str] = Counter()
    for kind, account, amount in totals:
        if account == Kind.PLAYER:
            moved["buy_ins" if amount < 0 else "cash_outs"] += abs(amount)
        elif account == Kind.TRAY and kind in Slip.Kind.values:
            moved[f"{kind}s"] += abs(amount)
        elif account in _HOUSE_ACCOUNTS:
            moved["recorded"] += amount
    return moved


def _post_count(state: TableState, kind: PostingKind, chips: int, drop: int, variance: int) -> None:
    """Bring the books to what was counted. A chip that is missing is in somebody's pocket."""
    tray = state.account(Kind.TRAY)
    cash = state.account(Kind.CASH)
    change = chips + books.balance_of(tray)
    over = drop + books.balance_of(cash)
    state.post(kind, {tray: -change, VAULT: change})
    legs = {cash: -over, state.account(Kind.CHIPS): over - variance}
    state.post(PostingKind.SHORTAGE, legs | {state.account(Kind.SHORTAGE): variance})
    state.post(PostingKind.DROP, {cash: drop, cage.CASH: -drop})
