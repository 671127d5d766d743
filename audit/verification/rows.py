"""Checking the watched rows, which say who may do what and who owns what, against the log."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db.models import Model, QuerySet
from django.utils import timezone

from ..db.row_changes import Values, as_logged, is_marked, row_key
from ..log import rows
from ..log.entries import UNREADABLE
from ..log.kinds import EntryKind
from ..models import Entry, RowChange, RowSalt
from ..policy.columns import WATCHED
from . import Check, Fault, Report


@dataclass
class _Logged:
    # By table and then by primary key, each row as the log has it now.
    tables: dict[str, dict[str, dict[str, Any]]] = field(default_factory=dict)
    # That of each marked change, so that none is taken twice. With its value unused, a dict is a
    # set that keeps its order in a bookmark.
    nonces: dict[str, None] = field(default_factory=dict)
    unproved: int = 0  # The first changes, if no key that is at hand marked them.
    upgraded_on: str = ""


class WatchedRows(Check):
    """The check that each watched row is what its logged changes make it, and there is no other."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.memory: _Logged = _Logged()
        self.models = rows.watched_models(apps)

    def see(self, position: int | None, entry: Entry) -> Iterable[Fault]:
        if entry.kind == EntryKind.ROWS_VOUCHED:
            return self._take_vouched(entry)
        if entry.kind == EntryKind.ROWS_CHANGED:
            changes = entry.data["changes"]
            return [fault for change in changes for fault in self._apply(change, str(entry))]
        return ()

    def _take_vouched(self, entry: Entry) -> Iterable[Fault]:
        if (entry.chain, entry.seq) != (rows.ROWS, 1):
            return [Fault(str(entry), "It vouches for rows again, which only the upgrade may do.")]
        for table, vouched in entry.data["tables"].items():
            self.memory.tables[table] = {str(row["id"]): dict(row["values"]) for row in vouched}
        if entry.data["upgrade"]:
            self.memory.upgraded_on = f"{timezone.localtime(entry.time):%-d %B %Y}"
        return ()

    def _apply(self, change: Any, source: str) -> Iterator[Fault]:
        """Make one change to the remembered rows, if it is the service's own."""
        try:
            table, pk, before, after = (change[part] for part in ("table", "id", "before", "after"))
            logged = self.memory.tables.setdefault(table, {})
            row = logged.get(str(pk))
            name = self._name(table, pk, row or before or after)
            if not self._is_genuine(change):
                yield Fault(name, f"The change to it in {source} was not made by the service.")
                return
            if found := self._before_change(table, row, before):
                yield Fault(name, f"{found} outside the service, before {source}.")
            if after is None:
                logged.pop(str(pk), None)
            else:
                logged[str(pk)] = (row or {}) | after
        except UNREADABLE:
            yield Fault(source, "A change to a row cannot be read.")

    def _is_genuine(self, change: Values) -> bool:
        """Say whether a change is marked and new. The earliest may be under a discarded key."""
        if settings.CARD_KEY and is_marked(change):
            is_new = change["nonce"] not in self.memory.nonces
            self.memory.nonces[change["nonce"]] = None
            return is_new
        if settings.CARD_KEY and self.memory.nonces:
            return False
        self.memory.unproved += 1
        return True

    def _before_change(self, table: str, row: Values | None, before: Values | None) -> str | None:
        """Say what had happened to a row, if the service did not find it as the log left it."""
        if row is None:
            return None if before is None else "It was added"
        if before is None:
            return "It was deleted"
        altered = [column for column in before if before[column] != row.get(column, before[column])]
        return f"Its {_in_words(altered)} changed" if altered else None

    def finish(self) -> Iterator[Fault]:
        for waiting in RowChange.objects.order_by("pk").iterator():
            yield from self._apply(rows.parse(waiting.body), str(waiting))
        for table in self.models:
            yield from self.compare(table)
        if day := self.memory.upgraded_on:
            self.report.notes.append(f"Older rows are taken as the upgrade found them on {day}.")
        if count := self.memory.unproved:
            self.report.notes.append(
                f"{count:,} changes to rows are marked under no card key that is set, so whoever "
                "could add to the log could have made them."
            )

    def compare(self, table: str) -> Iterator[Fault]:
        """Compare one table's stored rows with those that the log has given."""
        logged = dict(self.memory.tables.get(table, {}))
        salts = {}
        if WATCHED[table].private:
            kept = RowSalt.objects.filter(key__startswith=row_key(table, ""))
            salts = dict(kept.values_list("key", "salt"))
        found: QuerySet[Any] = QuerySet(self.models[table]).order_by("pk")
        for values in found.values("pk", *WATCHED[table].watched).iterator():
            pk = values.pop("pk")
            salt = salts.get(row_key(table, pk), "")
            stored = as_logged(table, values, salt)
            row = logged.pop(str(pk), None)
            if row is None:
                yield Fault(self._name(table, pk, stored), "It is not in the log.")
            elif stored != row:
                # A column that was added since the row was logged must still have its default.
                defaults = _defaults(self.models[table], stored.keys() - row.keys())
                due = as_logged(table, defaults, salt) | row
                if differences := _differences(table, stored, due):
                    yield Fault(self._name(table, pk, row), differences)
        for pk, row in logged.items():
            yield Fault(self._name(table, pk, row), "It is missing, though the log has it.")

    def _name(self, table: str, pk: object, values: Values) -> str:
        known = {**values, self.models[table]._meta.pk.attname: pk}
        return WATCHED[table].called.format_map(defaultdict(lambda: "?", known))


def _defaults(model: type[Model], columns: Iterable[str]) -> Values:
    blank = model()
    return {column: getattr(blank, column) for column in columns}


def _differences(table: str, stored: Values, logged: Values) -> str:
    """Say how a row differs from the log, giving no private value."""
    sentences = []
    for column, value in stored.items():
        if value == logged[column]:
            continue
        if column in WATCHED[table].private:
            sentences.append(f"Its {_in_words([column])} is not the one that was logged.")
        else:
            found, due = _shown(value), _shown(logged[column])
            sentences.append(f"Its {_in_words([column])} is {found}, but the log has {due}.")
    return " ".join(sentences)


def _in_words(columns: Iterable[str]) -> str:
    return " and ".join(f"'{column.removesuffix('_id').replace('_', ' ')}'" for column in columns)


def _shown(value: object) -> str:
    """Write a value for a fault. It may be hostile, so it is cut short and has no control codes."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None or value == "":
        return "none"
    text = "".join(each if each.isprintable() else "?" for each in str(value))
    return text if len(text) <= 200 else f"{text[:200]}…"
