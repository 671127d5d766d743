"""What the database's owner could do to cover their tracks."""

import hashlib
import json

from django.apps import apps
from django.db import connection

from audit.log import checkpoints, sealing
from audit.log.journal import canonical
from audit.models import Entry
from tests.support.database import sql, triggers_off

DERIVED = ("handseat", "handrecord", "logindex", "seal", "signedcheckpoint", "unsealed")


def sign():
    sealing.seal_backlog()
    checkpoints.sign()
    return checkpoints.latest()


def reseal(entries):
    """Keep only these entries, and build the tree and the ledger over them afresh."""
    kept = list(entries.values_list("pk", flat=True))
    with triggers_off():
        sql(";".join(f"DELETE FROM audit_{name}" for name in DERIVED))
        sql("DELETE FROM audit_entry WHERE id <> ALL(%s)", kept)
        sql("INSERT INTO audit_unsealed SELECT id FROM audit_entry")
    sealing.seal_backlog()


def rewrite(table, kind, change):
    """Change the first entry of a kind, and give everything that depends on it fresh hashes."""
    previous, changed = bytes(32), False
    with triggers_off():
        for entry in Entry.objects.filter(chain=f"table:{table.id}").order_by("seq"):
            content = json.loads(entry.body) | {"prev": previous.hex()}
            if entry.kind == kind and not changed:
                changed = not change(content["data"])
            previous = hashlib.sha256(body := canonical(content)).digest()
            sql(
                "UPDATE audit_entry SET body = %s, hash = %s WHERE id = %s",
                body,
                previous,
                entry.pk,
            )
        sql("UPDATE tables_table SET last_hash = %s WHERE id = %s", previous, table.id)
    reseal(Entry.objects.all())


def backup():
    ours = [m for m in apps.get_models() if m._meta.app_label in ("audit", "payouts", "tables")]
    copies = {}
    with connection.cursor() as cursor:
        for name in (model._meta.db_table for model in ours):
            with cursor.copy(f"COPY {name} TO STDOUT") as rows:
                copies[name] = b"".join(rows)
    return copies


def restore(copies):
    with triggers_off(), connection.cursor() as cursor:
        for name, content in copies.items():
            cursor.execute(f"DELETE FROM {name}")
            with cursor.copy(f"COPY {name} FROM STDIN") as rows:
                rows.write(content)
