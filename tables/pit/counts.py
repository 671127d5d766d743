"""Counting a live table's tray, which closes one shift and opens the next."""

from collections.abc import Mapping

from audit.identity.independence import require_independent
from audit.log import entries
from audit.log.kinds import EntryKind
from audit.policy import controls
from audit.policy.permissions import Permission, require
from audit.problems import INVALID, NOT_FOUND
from payouts.books import Kind
from payouts.models import Count, PostingKind
from payouts.problems import WRONG_STAGE

from ..models import Table
from ..problems import HAND_IN_PLAY, OCCUPIED
from ..state.table_state import TableState
from . import drop_boxes, shifts
from .slips import as_logged, worth


def enter(
    state: TableState,
    chips: Mapping[int, int],
    drop: int = 0,
    *,
    final: bool = False,
    box: str = "",
) -> Count:
    """Enter a count of the tray, and the number of the ``box`` with the drop, for a supervisor.

    The dealer's count is the first signature. It is blind: nothing says what it should be. Unless
    the controls are strict, the dealer may count the ``drop`` too, in place of a box.
    """
    require(state.actor, Permission.COUNT_TRAY)
    state.require_dealer("A count")
    state.require_cash_game("A count")
    _require_stillness(state, final=final)
    if state.table.shift is None and final:
        raise INVALID("No shift is open, so this count is an opener, and cannot be the last.")
    box = box.strip().upper()
    _check_drop(state, drop, box)
    count = Count.objects.create(
        table=state.table.pk,
        chips=as_logged(chips),
        drop=drop,
        box=box,
        final=final,
        after_entry=state.table.last_entry,
        counted_by=state.actor.staff or 0,
        at=state.now,
    )
    data = {"count": count.pk, "chips": count.chips, "total": worth(chips), "drop": drop}
    state.journal.write(EntryKind.COUNT_ENTERED, data | {"box": box, "final": final})
    return count


def _check_drop(state: TableState, drop: int, box: str) -> None:
    if box and drop:
        raise INVALID("A drop in a box is counted later. Give the box, and no amount.")
    if box:
        drop_boxes.require_empty(box)
    elif controls.are_strict(state.actor) and (drop or shifts.recorded_drop(state)):
        raise INVALID("Cash has been taken here. Give the number of its drop box, uncounted.")


def pending(table: int) -> Count | None:
    """Return the table's count that waits for a signature. Only the latest can be signed."""
    count = Count.objects.filter(table=table).order_by("pk").last()
    return count if count and not (count.signed_by or count.refused_by) else None


def total_of(count: Count) -> int:
    """Return the value of the chips in a count."""
    return worth({int(denomination): number for denomination, number in count.chips.items()})


def sign(state: TableState, number: int) -> None:
    """Sign a count, which closes any open shift and, unless it is the last, opens the next."""
    count = _waiting(state, number)
    require_independent(state.actor, count.counted_by)
    _require_stillness(state, final=count.final)
    if entries.next_after(state.journal.chain, count.after_entry, EntryKind.POSTING):
        raise WRONG_STAGE("Money has moved since that count. The dealer must count again.")
    count.signed_by = state.actor.staff
    count.save()
    state.journal.write(EntryKind.COUNT_SIGNED, {"count": number})
    if not state.table.shift:
        _open(state, count)
        return
    _close(state, count)
    if not count.final:
        shifts.begin(state, total_of(count))


def refuse(state: TableState, number: int, reason: str) -> None:
    """Refuse a count, so that the dealer counts again."""
    count = _waiting(state, number)
    count.refused_by = state.actor.staff
    count.refusal = reason
    count.save()
    state.journal.write(EntryKind.COUNT_REFUSED, {"count": number, "reason": reason})


def _waiting(state: TableState, number: int) -> Count:
    """Return the count that a supervisor means to answer, if it still waits."""
    require(state.actor, Permission.SIGN_COUNTS)
    state.require_kind(Table.Kind.LIVE, "A count")
    count = pending(state.table.pk)
    if count is None or count.pk != number:
        raise NOT_FOUND(f"Count {number} does not wait for a signature at this table.")
    return count


def _require_stillness(state: TableState, *, final: bool) -> None:
    """Refuse a count during a hand, and the last count while anybody is seated."""
    if state.in_play:
        raise HAND_IN_PLAY(f"Hand {state.in_play.number} is in play. Count once it has been paid.")
    if final and state.seats:
        raise OCCUPIED("Cash out every seat before the last count.")


def _open(state: TableState, count: Count) -> None:
    """Open a table's first shift after a time with none, and post what was found over or short."""
    cash = state.account(Kind.CASH)
    drop = shifts.recorded_drop(state) if count.box else count.drop
    variance = shifts.opening_variance(state, total_of(count), drop)
    shifts.post_tray(state, PostingKind.OPENER, total_of(count))
    shifts.post_variance(state, cash, drop, variance)
    if count.box:
        drop_boxes.seal(state, count.box, count.counted_by, None)
    else:
        shifts.post_drop(state, cash, drop)
    shifts.begin(state, total_of(count), variance)


def _close(state: TableState, count: Count) -> None:
    shift = shifts.stop(state, total_of(count))
    if count.box:
        drop_boxes.seal(state, count.box, count.counted_by, shift)
    else:
        shifts.settle(state, shift, state.account(Kind.CASH), count.drop)
    state.table.shift = None
