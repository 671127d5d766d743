"""A live table's shifts: opening and closing one, and its win by the chips against the books."""

from collections import Counter
from typing import Any

from django.db.models import Sum

from audit import days
from audit.log.kinds import EntryKind
from payouts import books, cage
from payouts.books import Kind
from payouts.models import Leg, PostingKind, Shift, Slip

from ..state.table_state import TableState

VAULT = books.account_name(Kind.TRAY, books.CAGE)
# Whatever the house's side of a table's postings gains, its tray and its drop box gain.
_HOUSE_ACCOUNTS = (
    Kind.HOUSE,
    Kind.RAKE,
    Kind.CONTRIBUTION,
    Kind.METER,
    Kind.PAYOUT,
    Kind.UNCLAIMED,
    Kind.POOL_DROP,
)


def recorded_drop(state: TableState) -> int:
    """Return the cash that the books say is in the table's drop box."""
    return -books.balance_of(state.account(Kind.CASH))


def recorded_tray(state: TableState, shift: Shift) -> int:
    """Return the chips that the books say are in the tray, part way through a shift."""
    moved = _money_moved(posting__shift=shift.pk)
    win_with_no_chips = _win(shift.opener, 0, recorded_drop(state), moved)
    return moved["recorded"] - win_with_no_chips


def begin(state: TableState, opener: int, opening_variance: int = 0) -> None:
    """Open a shift with the tray as counted."""
    shift = Shift.objects.create(
        table=state.table.pk, opened_at=state.now, opener=opener, opening_variance=opening_variance
    )
    state.table.shift = shift.pk
    data = {"shift": shift.pk, "opener": opener, "opening_variance": opening_variance}
    state.journal.write(EntryKind.COUNT_SHIFT_OPENED, data)


def opening_variance(state: TableState, opener: int, drop: int) -> int:
    """Return what a tray and its drop are over, after standing with no shift open.

    Play may have gone on meanwhile. The opener answers for that time too.
    """
    last = Shift.objects.filter(table=state.table.pk).order_by("pk").last()
    if last is None:
        return drop - recorded_drop(state)
    moved = _money_moved(
        posting__table=last.table, posting__shift=None, posting__at__gte=last.closed_at
    )
    return _win(last.closer or 0, opener, drop, moved) - moved["recorded"]


def stop(state: TableState, closer: int) -> Shift:
    """Note the closer of the open shift, and return the shift. Its figures wait for its drop."""
    shift = Shift.objects.get(pk=state.table.shift or 0)
    shift.closer = closer
    shift.closed_at = state.now
    shift.save(update_fields=["closer", "closed_at"])
    post_tray(state, PostingKind.CLOSER, closer)
    return shift


def settle(state: TableState, shift: Shift, cash_account: str, drop: int) -> None:
    """Record a stopped shift's win and its variance from the books, now that its drop is known."""
    moved = _money_moved(posting__shift=shift.pk)
    closer = shift.closer or 0
    win = _win(shift.opener, closer, drop, moved)
    if state.table.is_rated:
        # No hand is recorded, so only cash that is missing from the drop can be told from a loss.
        missing = max(0, -books.balance_of(cash_account) - drop)
        _post_counted_win(state, shift, win + missing - moved["recorded"])
        moved["recorded"] = win + missing
    counted = {"closer": closer, "drop": drop, "win": win, "variance": win - moved["recorded"]}
    figures = {name: counted.get(name, moved[name]) for name in Shift.FIGURES}
    post_variance(state, cash_account, drop, figures["variance"])
    post_drop(state, cash_account, drop)
    day = days.day_of(state.now)
    Shift.objects.filter(pk=shift.pk).update(day=day, **figures)
    state.journal.write(
        EntryKind.COUNT_SHIFT_CLOSED, {"shift": shift.pk, "day": str(day)} | figures
    )


def _post_counted_win(state: TableState, shift: Shift, win: int) -> None:
    """Post a rated table's win in its own shift, which may have ended before its box is counted."""
    present = state.journal.place
    state.journal.place = lambda: present() | {"shift": shift.pk, "dealer": None}
    legs = {state.account(Kind.HOUSE): win, state.account(Kind.CHIPS): -win}
    state.post(PostingKind.COUNTED_WIN, legs)
    state.journal.place = present


def post_tray(state: TableState, kind: PostingKind, chips: int) -> None:
    """Bring the tray's account to what was counted."""
    tray = state.account(Kind.TRAY)
    change = chips + books.balance_of(tray)
    state.post(kind, {tray: -change, VAULT: change})


def post_variance(state: TableState, cash_account: str, drop: int, variance: int) -> None:
    """Bring the drop's account to what was counted. A missing chip is in somebody's pocket."""
    over = drop + books.balance_of(cash_account)
    legs = {cash_account: -over, state.account(Kind.CHIPS): over - variance}
    state.post(PostingKind.SHORTAGE, legs | {state.account(Kind.SHORTAGE): variance})


def post_drop(state: TableState, cash_account: str, drop: int) -> None:
    """Send a counted drop to the cage."""
    state.post(PostingKind.DROP, {cash_account: drop, cage.CASH: -drop})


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
        if account == Kind.HELD:  # Chips that were handed in or, if that was refused, were not.
            moved["cash_outs"] += amount
        elif account == Kind.PLAYER:
            moved["buy_ins" if amount < 0 else "cash_outs"] += abs(amount)
        elif account == Kind.TRAY and kind in Slip.Kind.values:
            moved[f"{kind}s"] += abs(amount)
        elif account in _HOUSE_ACCOUNTS:
            moved["recorded"] += amount
    return moved
