"""Reading the play that has moved to archive files. Nothing else opens them for an entry.

``entries`` and ``positions`` ask the database first and here second, so an entry that is archived
between the two is found twice, and never missed. A block that is not as it was written is refused.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import orjson
from django.conf import settings
from django.db.models import Max, QuerySet

from ..db import sql
from ..models import Archive, ArchivedBlock, ArchivedStretch, Entry
from ..problems import ARCHIVE_UNREADABLE, Refusal
from .kinds import is_play, may_be_play
from .proof import archive_format

Row = TypeVar("Row", ArchivedBlock, ArchivedStretch)
_BLOCK = ArchivedBlock.ENTRIES
_AT_A_TIME = 8
_OF_HANDS = "SELECT positions FROM audit_archivedstretch WHERE hand = ANY(%b::bigint[])"


def size() -> int:
    """Return the last position that is archived, or 0."""
    last: int | None = Archive.objects.aggregate(reach=Max("last"))["reach"]
    return last or 0


def path_of(archive: Archive) -> Path:
    return Path(settings.ARCHIVE_DIR) / Path(archive.name).name


def unreadable(archive: Archive, why: str) -> Refusal:
    """Return the refusal of whatever needs an archive that cannot be read."""
    detail = f"The {archive} is needed, and cannot be used. {why}"
    return ARCHIVE_UNREADABLE(detail, archive=archive.name, reason=why)


def at(positions: Iterable[int], kinds: Collection[str] = ()) -> dict[int, Entry]:
    """Return the archived entries at these positions: all, or just those of some kinds."""
    by_block = defaultdict(list)
    for position in positions:
        by_block[position + -position % _BLOCK].append(position)
    found: dict[int, Entry] = {}
    if by_block:
        for block in _blocks(kinds).filter(last__in=by_block):
            found |= play_in(block, by_block[block.last], kinds)
    return found


def of_hands(hands: Collection[int], kinds: Collection[str] = ()) -> list[Entry]:
    """Return the archived entries of some hands, in no order."""
    if not hands or not may_be_play(kinds):
        return []
    positions = [each for (listed,) in sql.run(_OF_HANDS, [list(hands)]) for each in listed]
    return [entry for entry in at(positions, kinds).values() if entry.hand is not None]


def of_chain(
    chain: str, first: int, last: int, kinds: Collection[str] = (), *, newest: bool = False
) -> Iterator[Entry]:
    """Yield a chain's archived entries from one number to another, or the ``newest`` first."""
    if not may_be_play(kinds):
        return
    stretches = ArchivedStretch.objects.filter(chain=chain, last_seq__gte=first)
    beyond = stretches.filter(last_seq__gte=last).order_by("last_seq")
    if (end := beyond.values_list("last_seq", flat=True).first()) is not None:
        stretches = stretches.filter(last_seq__lte=end, first_seq__lte=last)
    for stretch in _walk(stretches, "last_seq", newest=newest):
        found = at(stretch.positions, kinds)
        for position in sorted(found, reverse=newest):
            if first <= found[position].seq <= last:
                yield found[position]


def between(
    after: int, last: int, kinds: Collection[str], chain: str | None, *, newest: bool
) -> Iterator[tuple[int, Entry]]:
    """Yield the archived entries in a range of positions, each with its position."""
    if not may_be_play(kinds):
        return
    wanted = range(after + 1, last + 1)
    parts: Iterable[dict[int, Entry]]
    if chain is None:
        blocks = _blocks(kinds).filter(last__gt=after, last__lt=last + _BLOCK)
        parts = (
            play_in(block, [each for each in positions_in(block) if each in wanted], kinds)
            for block in _walk(blocks, "last", newest=newest)
        )
    else:
        stretches = ArchivedStretch.objects.filter(
            chain=chain, last__gt=after, positions__0__lte=last
        )
        parts = (
            at([each for each in stretch.positions if each in wanted], kinds)
            for stretch in _walk(stretches, "last_seq", newest=newest)
        )
    for part in parts:
        for position in sorted(part, reverse=newest):
            yield position, part[position]


def positions_in(block: ArchivedBlock) -> range:
    return range(block.last - _BLOCK + 1, block.last + 1)


def play_in(
    block: ArchivedBlock, positions: Iterable[int], kinds: Collection[str] = ()
) -> dict[int, Entry]:
    """Return the entries of play at these positions of a block. The database has the rest."""
    held = dict(zip(positions_in(block), read(block), strict=True))
    found = {}
    for position in positions:
        entry = as_entry(position, *held[position])
        if is_play(entry.kind, entry.data) and (not kinds or entry.kind in kinds):
            found[position] = entry
    return found


def read(block: ArchivedBlock) -> list[tuple[int, bytes]]:
    """Return the id and the bytes of each of a block's entries, or refuse."""
    try:
        with path_of(block.archive).open("rb") as file:
            file.seek(block.offset)
            member = file.read(block.length)
    except OSError as error:
        raise unreadable(block.archive, f"{error.strerror}.") from None
    if hashlib.sha256(member).hexdigest() != block.sha256:
        raise unreadable(block.archive, "It has been altered.")
    return archive_format.read_block(member)


def as_entry(position: int, entry_id: int, body: bytes) -> Entry:
    """Make an entry of a line of an archive."""
    content = orjson.loads(body)
    columns = {name: content[name] for name in ("chain", "seq", "kind", "hand")}
    digest = hashlib.sha256(body).digest()
    entry = Entry(pk=entry_id, stored_body=body, stored_hash=digest, **columns)
    entry.content = content
    entry.archived_at = position
    return entry


def _blocks(kinds: Collection[str]) -> QuerySet[ArchivedBlock]:
    """Return the blocks that have play of these kinds, or all of them."""
    blocks = ArchivedBlock.objects.select_related("archive")
    return blocks.filter(kinds__overlap=[str(kind) for kind in kinds]) if kinds else blocks


def _walk(rows: QuerySet[Row], by: str, *, newest: bool) -> Iterator[Row]:
    """Yield rows in order, a few to a query, as most readers want only the first."""
    ordered = rows.order_by(f"-{by}" if newest else by)
    page = list(ordered[:_AT_A_TIME])
    yield from page
    while len(page) == _AT_A_TIME:
        onward = {f"{by}__lt" if newest else f"{by}__gt": getattr(page[-1], by)}
        page = list(ordered.filter(**onward)[:_AT_A_TIME])
        yield from page
