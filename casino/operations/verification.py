"""Every layer's checks, run on one snapshot of the database or on an export."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import BinaryIO, TypeVar

from django.conf import settings

from audit.export import ExportFile, NotAnExport
from audit.log import checkpoint_files, checkpoints
from audit.log.proof.notes import Checkpoint, PublicKey
from audit.models import SignedCheckpoint
from audit.verification import MOST_FAULTS, Fault, Report, run_checks
from audit.verification.log import Chains, Checkpoints, Tally
from audit.verification.signatures import Signatures
from audit.verification.stored import Cases, Ledger, Seals
from payouts.verification import Drawers, LoggedBooks, StoredBooks, StoredRows
from tables.history.acceptors import LoggedAcceptors, StoredAcceptors
from tables.history.rated_time import StoredRatedTime
from tables.history.verification import Hands, StoredTables
from tables.state.table_state import snapshot

T = TypeVar("T")
Progress = Callable[[int], None]
NO_KEY = (
    "No public key was given, so the signature was checked only against the key in the file. "
    "Anybody could have made the whole file. Give --public-key."
)
NO_CHECKPOINTS = (
    "No earlier checkpoint was given, so a log that was rewritten or cut short, and then signed "
    "again by whoever holds the key, would pass. Give --checkpoints."
)


def verify(
    keys: Sequence[PublicKey] = (),
    kept: Iterable[Checkpoint] = (),
    advance: Progress = lambda entries: None,
) -> Report:
    """Check the database's log, books and hands, and report the faults.

    ``keys`` default to the service's own. ``kept`` are checkpoints that were held elsewhere.
    """
    report = Report()
    keys = keys or checkpoints.public_keys()
    # What is signed after the snapshot begins is not in it.
    last = checkpoint_files.latest()
    outside = (each for each in checkpoint_files.every() if last and each.size <= last.size)
    with snapshot():
        signed = heapq.merge(outside, sorted(kept), _stored_checkpoints(report))
        chains = Chains()
        tree = Checkpoints(signed, keys)
        books = LoggedBooks()
        hands = Hands(report)
        seals = Seals(tree)
        checks = (
            Tally(report),
            tree,
            chains,
            seals,
            books,
            StoredBooks(books),
            Ledger(),
            Cases(),
            Signatures(),
            StoredRows(),
            Drawers(),
            StoredAcceptors(),
            hands,
            StoredTables(chains, hands),
            StoredRatedTime(),
        )
        report.faults += islice(
            run_checks(checks, _with_progress(seals.batches(), advance)), MOST_FAULTS
        )
    if not keys:
        report.notes.append("No key is set or given, so no signature was checked.")
    if last is None and not kept:
        report.notes.append(
            f"There is no checkpoint in {settings.CHECKPOINT_DIR}. {NO_CHECKPOINTS}"
        )
    if not report.faults and report.counts["entries"] != tree.proved:
        unsigned = report.counts["entries"] - tree.proved
        report.notes.append(f"The last {unsigned} entries are not under a checkpoint yet.")
    return report


def verify_file(
    file: BinaryIO,
    keys: Sequence[PublicKey] = (),
    kept: Sequence[Checkpoint] = (),
    advance: Progress = lambda entries: None,
) -> Report:
    """Check an export, with no database, and report the faults.

    The report's notes say what could not be proved without ``keys`` or ``kept`` checkpoints.
    """
    report = Report()
    if not keys:
        report.notes.append(NO_KEY)
    if not kept:
        report.notes.append(NO_CHECKPOINTS)
    try:
        export = ExportFile(file)
    except NotAnExport as error:
        return Report(faults=[Fault("line 1", str(error))])
    if keys and export.key not in keys:
        report.faults.append(Fault("line 1", f"The file is signed by another key: {export.key}"))
    tree = Checkpoints(sorted(kept), keys or [export.key])
    checks = (Tally(report), tree, Chains(), LoggedBooks(), LoggedAcceptors(), Hands(report))
    faults = list(
        islice(run_checks(checks, _with_progress(export.batches(), advance)), MOST_FAULTS)
    )
    report.faults += [*export.faults[:MOST_FAULTS], *faults]
    if closing := export.closing:
        if not closing.is_signed_by([export.key]):
            report.faults.append(Fault("the checkpoint", "Its signature is wrong."))
        elif closing.root != tree.tree.root and not tree.broken:
            where = f"positions {min(tree.proved + 1, closing.size)} to {closing.size}"
            report.faults.append(Fault(where, "These are not the entries that were signed."))
    if kept and not report.faults and export.size != tree.proved:
        rest = export.size - tree.proved
        report.notes.append(f"The last {rest} entries rest on the file's own checkpoint alone.")
    report.notes.append("A file has no ledger, balances or cases to hold against the log.")
    return report


def _stored_checkpoints(report: Report) -> Iterator[Checkpoint]:
    """Yield the database's checkpoints in order of size, reporting any that cannot be read."""
    for row in SignedCheckpoint.objects.order_by("size").iterator():
        try:
            yield Checkpoint.parse(row.note)
        except ValueError:
            report.faults.append(Fault(str(row), "It cannot be read."))


def _with_progress(batches: Iterable[list[T]], advance: Progress) -> Iterator[list[T]]:
    for batch in batches:
        yield batch
        advance(len(batch))
