"""The sealer, which gives entries their place in a single order, off the action path."""

from django.db import connection, transaction
from django.db.models import Max

from .ledger import HAND_CLOSED, ledger_rows
from .models import Entry, HandRecord, HandSeat, Seal, Unsealed

BATCH = 2000
_SEALERS_LOCK = 0x5EA1


@transaction.atomic
def seal_batch() -> int:
    """Seal the oldest waiting entries, and say how many.

    A chain is locked while it is appended to, so within a chain the order of ids is the order of
    commits. Across chains it is not, which is why readers page by position and never by id.
    """
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_SEALERS_LOCK])
        if cursor.fetchone() != (True,):
            return 0
    waiting = list(Unsealed.objects.order_by("pk").values_list("pk", flat=True)[:BATCH])
    if not waiting:
        return 0
    entries = Entry.objects.filter(pk__in=waiting).order_by("pk")
    last = Seal.objects.aggregate(last=Max("position"))["last"] or 0
    seals = Seal.objects.bulk_create(
        Seal(position=position, entry_id=entry_id, hash=digest)
        for position, (entry_id, digest) in enumerate(entries.values_list("pk", "hash"), last + 1)
    )
    positions = {seal.entry_id: seal.position for seal in seals}
    rows = [ledger_rows(entry, positions[entry.pk]) for entry in entries.filter(kind=HAND_CLOSED)]
    HandRecord.objects.bulk_create(record for record, _ in rows)
    HandSeat.objects.bulk_create(seat for _, seats in rows for seat in seats)
    Unsealed.objects.filter(pk__in=waiting).delete()
    return len(waiting)


def seal_backlog(most_batches: int = 50) -> None:
    for _ in range(most_batches):
        if seal_batch() < BATCH:
            return
