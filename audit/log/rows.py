"""The log's chain of changes to watched rows, which only the sealer and the upgrade write."""

import json
from typing import Any

from django.apps.registry import Apps
from django.db.models import Model, QuerySet

from ..actors import SYSTEM
from ..db import row_changes, sql
from ..models import Entry, RowChange, RowSalt
from ..policy.columns import WATCHED
from .journal import Journal
from .kinds import EntryKind

ROWS = "rows"
_CHANGES_AN_ENTRY = 200
_MOST_AT_ONCE = 5000
_TAKE = """
    WITH taken AS (
        DELETE FROM audit_rowchange
        WHERE id = ANY(ARRAY(SELECT id FROM audit_rowchange ORDER BY 1 LIMIT %s))
        RETURNING id, body
    )
    SELECT body FROM taken ORDER BY id
"""


def watched_models(apps: Apps) -> dict[str, type[Model]]:
    """Return each model that has watched columns, by the name of its table."""
    every = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in every if model._meta.db_table in WATCHED}


def parse(body: str) -> Any:
    """Read a waiting change. What is not JSON stays text, for ``verify`` to report."""
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return body


def log_waiting_changes() -> None:
    """Move the oldest waiting changes into the log. The caller holds the sealer's lock.

    A row is locked while it is changed, so its own changes are queued in the order of commits.
    """
    changes = [parse(body) for (body,) in sql.run(_TAKE, [_MOST_AT_ONCE])]
    journal = Journal(ROWS, SYSTEM)
    for start in range(0, len(changes), _CHANGES_AN_ENTRY):
        part = changes[start : start + _CHANGES_AN_ENTRY]
        journal.write(EntryKind.ROWS_CHANGED, {"changes": part})
    journal.flush()


def vouch_for_rows(apps: Apps) -> None:
    """Log every watched row as it stands, in a new database or one from an earlier release.

    It does nothing once any row has been logged, and ``verify`` accepts it only as the chain's
    first entry. So it cannot be run again to make an edit pass.
    """
    if Entry.objects.filter(chain=ROWS).exists() or RowChange.objects.exists():
        return
    salts = []
    tables: dict[str, list[dict[str, Any]]] = {}
    for table, model in watched_models(apps).items():
        present = {field.attname for field in model._meta.concrete_fields}
        columns = [column for column in WATCHED[table].watched if column in present]
        for values in QuerySet(model).order_by("pk").values("pk", *columns).iterator():
            pk = values.pop("pk")
            salt = row_changes.new_salt()
            if WATCHED[table].private:
                salts.append(RowSalt(key=row_changes.row_key(table, pk), salt=salt))
            row = {"id": pk, "values": row_changes.as_logged(table, values, salt)}
            tables.setdefault(table, []).append(row)
    RowSalt.objects.bulk_create(salts, batch_size=5000)
    journal = Journal(ROWS, SYSTEM)
    journal.write(EntryKind.ROWS_VOUCHED, {"upgrade": Entry.objects.exists(), "tables": tables})
    journal.flush()
