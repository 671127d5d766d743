"""Reading the log. Other apps ask here, and never query its table themselves.

Whatever can return the play of a hand looks in the archives too. All else is in the database.
"""

from collections.abc import Collection, Iterable
from datetime import datetime

from django.db.models import Exists, OuterRef, Q

from ..db import lookups, sql
from ..models import Entry, LogIndex, Unsealed
from . import archives, positions
from .kinds import EntryKind

# What reading an entry that has been altered may raise, as it may hold anything.
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)

_ENTRY = sql.Columns(Entry)
_AFTER = f"""
    SELECT {_ENTRY.selected} FROM audit_entry WHERE chain = %s AND seq > %s ORDER BY seq LIMIT %s
"""  # noqa: S608


def of_hand(hand: int, *kinds: EntryKind) -> list[Entry]:
    """Return a hand's entries in the order of writing: all, or just those of some kinds."""
    return of_hands([hand], *kinds)


def of_hands(hands: Iterable[int], *kinds: EntryKind) -> list[Entry]:
    """Return the entries of several hands, as ``of_hand`` does for one."""
    numbers = list(hands)
    found = Entry.objects.filter(hand__in=numbers)
    if kinds:
        found = found.filter(kind__in=kinds)
    return _together(list(found), archives.of_hands(numbers, kinds))


def _together(stored: list[Entry], archived: Iterable[Entry]) -> list[Entry]:
    """Put entries in the order of writing, each once."""
    by_id = {entry.pk: entry for entry in (*archived, *stored)}
    return [by_id[entry_id] for entry_id in sorted(by_id)]


def first_of_hand(hand: int, kind: EntryKind) -> Entry | None:
    return next(iter(of_hand(hand, kind)), None)


def has_entry(kind: EntryKind) -> Q:
    """Return a filter for the ledger's unfollowed hands that have an entry of some kind."""
    logged = Entry.objects.filter(hand=OuterRef("hand"), kind=kind)
    return ~Q(tracking="full") & Q(Exists(logged))


def positions_of_hand(hand: int) -> dict[int, int]:
    """Return the position of each of a hand's entries that has been sealed, by the entry's id."""
    return positions.of(of_hand(hand))


def positions_of(logged: Iterable[Entry]) -> dict[int, int]:
    """Return the position of each of these entries that has been sealed, by the entry's id."""
    return positions.of(logged)


def at(chain: str, seq: int) -> Entry | None:
    """Return the entry with this number in a chain."""
    stored = Entry.objects.filter(chain=chain, seq=seq).first()
    return stored or next(archives.of_chain(chain, seq, seq), None)


def find(entry_id: int) -> Entry:
    """Return an entry by its id, or refuse."""
    return lookups.find(Entry.objects.all(), entry_id, "entry")


def between(chain: str, first: int, last: int, *kinds: EntryKind) -> list[Entry]:
    """Return a chain's entries from one number to another, both included: all, or some kinds."""
    found = Entry.objects.filter(chain=chain, seq__range=(first, last))
    if kinds:
        found = found.filter(kind__in=kinds)
    logged = _together(list(found), archives.of_chain(chain, first, last, kinds))
    return sorted(logged, key=lambda entry: entry.seq)


def last_before(chain: str, seq: int, kind: EntryKind) -> Entry | None:
    """Return the last entry of a kind that comes before a place in a chain."""
    stored = Entry.objects.filter(chain=chain, seq__lt=seq, kind=kind).order_by("seq").last()
    first = stored.seq + 1 if stored else 1
    return next(archives.of_chain(chain, first, seq - 1, [kind], newest=True), stored)


def next_after(chain: str, seq: int, kind: EntryKind) -> Entry | None:
    """Return the first entry of a kind that follows a place in a chain."""
    stored = Entry.objects.filter(chain=chain, seq__gt=seq, kind=kind).order_by("seq").first()
    last = stored.seq - 1 if stored else positions.LAST
    return next(archives.of_chain(chain, seq + 1, last, [kind]), stored)


def latest(chain: str, *kinds: EntryKind, count: int = 1) -> list[Entry]:
    """Return a chain's last entries of these kinds, which are not of play, newest first."""
    return list(Entry.objects.filter(chain=chain, kind__in=kinds).order_by("-seq")[:count])


def since(chain: str, moment: datetime, *kinds: EntryKind) -> list[Entry]:
    """Return a chain's entries of these kinds from some recent moment on, newest first."""
    # Entries have no column for their time. The index has one, for those that are sealed.
    indexed = LogIndex.objects.filter(chain=chain, at__lt=moment).order_by("-at")
    last_before = indexed.values_list("seal__entry__seq", flat=True).first()
    found = Entry.objects.filter(chain=chain, seq__gt=last_before or 0, kind__in=kinds)
    return [entry for entry in found.order_by("-seq") if entry.time >= moment]


def sealed_during(chain: str, start: datetime, end: datetime, *kinds: EntryKind) -> list[Entry]:
    """Return a chain's sealed entries of these kinds from one moment up to another, in order."""
    indexed = LogIndex.objects.filter(chain=chain, kind__in=kinds, at__gte=start, at__lt=end)
    return [row.seal.entry for row in indexed.select_related("seal__entry").order_by("seal")]


def last_sealed_before(chain: str, moment: datetime, *kinds: EntryKind) -> list[Entry]:
    """Return a chain's last sealed entry of these kinds before a moment, in a list, if any."""
    indexed = LogIndex.objects.filter(chain=chain, kind__in=kinds, at__lt=moment)
    return [row.seal.entry for row in indexed.select_related("seal__entry").order_by("-seal")[:1]]


def sealed_between(
    after: int, last: int, kinds: Collection[str], count: int
) -> list[tuple[int, Entry]]:
    """Return the first entries of these kinds in a range of positions, each with its position."""
    return list(positions.between(after, last, count, kinds=kinds))


def bodies_after(chain: str, seq: int, count: int) -> list[bytes]:
    """Return the bytes of the entries that follow a place in a chain, for a stream."""
    found = [_ENTRY.load(row) for row in sql.run(_AFTER, [chain, seq, count])]
    if not found or found[-1].seq != seq + len(found):
        found = between(chain, seq + 1, seq + count)
    return [entry.body for entry in found]


def is_empty() -> bool:
    """Say whether nothing has been logged, but for the rows that a new database starts with."""
    return not Entry.objects.exclude(kind=EntryKind.ROWS_VOUCHED).exists()


def unsealed_count() -> int:
    return Unsealed.objects.count()


def oldest_unsealed_time() -> datetime | None:
    """Return when the entry that has waited longest for the sealer was written."""
    waiting = Unsealed.objects.select_related("entry").order_by("pk").first()
    return waiting.entry.time if waiting else None
