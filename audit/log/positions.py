"""Finding sealed entries by their positions in the log, and the positions of entries."""

from collections.abc import Collection, Iterable
from itertools import islice
from typing import NamedTuple

from ..db import sql
from ..models import Entry, Seal
from . import archives

LAST = 2**53  # Beyond any position.
_ENTRY = sql.Columns(Entry)
_SEAL = sql.Columns(Seal)
_BY_ID = f"SELECT {_ENTRY.selected} FROM audit_entry WHERE id = ANY(%b::bigint[])"  # noqa: S608
_COVERING = f"""
    SELECT DISTINCT {_SEAL.selected} FROM unnest(%b::bigint[]) wanted, LATERAL (
        SELECT * FROM audit_seal WHERE {{column}} >= wanted ORDER BY {{column}} LIMIT 1
    ) audit_seal
"""  # noqa: S608
# OFFSET 0 has the planner walk the seals in order, and stop once it has enough.
_BETWEEN = f"""
    SELECT position - (entry_id - id) AS place, {_ENTRY.selected}
    FROM audit_seal, LATERAL (
        SELECT * FROM audit_entry WHERE id > entry_id - run AND id <= entry_id OFFSET 0
    ) audit_entry
    WHERE position > %s AND position < %s + {Seal.LONGEST_RUN}
        AND position - (entry_id - id) BETWEEN %s AND %s
        AND coalesce(kind = ANY(%s::text[]), true) AND coalesce(chain = %s, true)
    ORDER BY position {{order}}, id {{order}} LIMIT %s
"""  # noqa: S608


class Sealed(NamedTuple):
    position: int
    entry: Entry


def between(
    after: int,
    last: int,
    count: int,
    *,
    kinds: Collection[str] | None = None,
    chain: str | None = None,
    newest: bool = False,
) -> list[Sealed]:
    """Return the first entries in a range of positions, or the ``newest``: all, or those asked."""
    statement = _BETWEEN.format(order="DESC" if newest else "ASC")
    wanted = None if kinds is None else [str(kind) for kind in kinds]
    rows = sql.run(statement, [after, last, after + 1, last, wanted, chain, count])
    stored = {position: _ENTRY.load(columns) for position, *columns in rows}
    archived = islice(archives.between(after, last, kinds or (), chain, newest=newest), count)
    found = dict(archived) | stored
    return [Sealed(position, found[position]) for position in sorted(found, reverse=newest)[:count]]


def at(wanted: Collection[int]) -> dict[int, Entry]:
    """Return the entries at these positions, leaving out any position that has none."""
    ids = {
        position: entry_id
        for seal in _covering("position", wanted)
        for position, entry_id in seal.places.items()
        if position in wanted
    }
    found = by_id(ids.values())
    stored = {position: found[entry_id] for position, entry_id in ids.items() if entry_id in found}
    return stored | archives.at(set(wanted) - stored.keys())


def of(logged: Iterable[Entry]) -> dict[int, int]:
    """Return the position of each of these entries that has been sealed, by the entry's id."""
    logged = list(logged)
    sealed = {entry_id: position for entry_id, (position, _) in seals_of(logged).items()}
    return sealed | {entry.pk: entry.archived_at for entry in logged if entry.archived_at}


def seals_of(logged: Iterable[Entry]) -> dict[int, tuple[int, Seal]]:
    """Return the position and the seal of each of these entries that has one, by its id."""
    ids = {entry.pk for entry in logged}
    return {
        entry_id: (position, seal)
        for seal in _covering("entry_id", ids)
        for position, entry_id in seal.places.items()
        if entry_id in ids
    }


def by_id(ids: Iterable[int]) -> dict[int, Entry]:
    """Return those of these entries that are in the database."""
    found = (_ENTRY.load(row) for row in sql.run(_BY_ID, [list(ids)]))
    return {entry.pk: entry for entry in found}


def _covering(column: str, wanted: Collection[int]) -> list[Seal]:
    """Return the seals whose runs may hold these positions, or these ids."""
    if not wanted:
        return []
    return [_SEAL.load(row) for row in sql.run(_COVERING.format(column=column), [list(wanted)])]
