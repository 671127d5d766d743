"""Every layer's checks, run on one snapshot of the database or on an export."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import BinaryIO, TypeVar

from django.conf import settings
from django.utils import timezone

from audit.export import ExportFile, NotAnExport
from audit.log import checkpoints, cosignatures
from audit.log import tree as stored_tree
from audit.log.proof.notes import Checkpoint, PublicKey
from audit.models import SignedCheckpoint
from audit.verification import MOST_FAULTS, Check, Fault, Report, run_checks
from audit.verification.archived import Archives, check_files, stopping_at_a_bad_archive
from audit.verification.bookmarks import Bookmark
from audit.verification.filed import FiledCheckpoints
from audit.verification.log import Chains, Checkpoints, Tally
from audit.verification.rows import WatchedRows
from audit.verification.signatures import Signatures
from audit.verification.stored import Batch, Cases, Ledger, Seals
from audit.verification.witnessed import Required, Witnessed
from payouts.verification import Drawers, LoggedBooks, StoredBooks, StoredRows
from tables.comps.verification import StoredComps
from tables.history.acceptors import LoggedAcceptors, StoredAcceptors
from tables.history.drop_check import Drops
from tables.history.jackpot_check import Jackpots
from tables.history.prize_check import Prizes
from tables.history.rated_time import StoredRatedTime
from tables.history.tally_check import AmendedTallies
from tables.history.tournament_check import Tournaments
from tables.history.verification import Hands, StoredTables
from tables.review.verification import StoredReview
from tables.state.table_state import snapshot

T = TypeVar("T")
Progress = Callable[[int], None]
NO_KEY = (
    "No public key was given, so the signature was checked only against the key in the file. "
    "Anybody could have made the whole file. Give --public-key."
)
NO_CHECKPOINTS = (
    "No earlier checkpoint was given, so a log that was rewritten or cut short, and then signed "
    "again by whoever holds the key, would pass. Give --checkpoints or --witness."
)


def verify(
    keys: Sequence[PublicKey] = (),
    kept: Iterable[Checkpoint] = (),
    advance: Progress = lambda entries: None,
    *,
    resume_from: Bookmark | None = None,
    save_to: Path | None = None,
    witnesses: Required | None = None,
) -> Report:
    """Check the database's log, books and hands, and report the faults.

    ``keys`` default to the service's own. ``kept`` are checkpoints that were held elsewhere.
    With ``resume_from``, the entries before that bookmark are not read again. If nothing is
    wrong, a bookmark at the last checkpoint is written to ``save_to``. Each of the
    ``witnesses`` must have cosigned the record, up to its last few minutes.
    """
    report = Report()
    keys = keys or checkpoints.public_keys()
    kept = sorted(kept)
    files = FiledCheckpoints(report)
    with snapshot(), stopping_at_a_bad_archive(report):
        tree = Checkpoints((), keys)
        seals = Seals(tree)
        checks = _database_checks(report, tree, seals)
        full_check_at = timezone.now()
        if resume_from and _resume(checks, resume_from, report, witnesses):
            full_check_at = resume_from.full_check_at
            report.faults += _check_earlier(kept, resume_from.checkpoint, keys)
        check_files(report, keys)
        start = report.resumed_from
        advance(start)
        later = (each for each in kept if each.size >= start)
        tree.expect(heapq.merge(files.every(start), later, _stored_checkpoints(report, start)))
        if start:
            report.faults += tree.check_reached()
        mark = _last_checkpoint() if save_to else None
        bookmark = None

        def batches() -> Iterator[Batch]:
            nonlocal bookmark
            if mark:
                yield from seals.sealed(after=start, until=mark.size)
                if not report.faults and tree.proved == tree.tree.size == mark.size:
                    bookmark = Bookmark.take(checks, mark, full_check_at)
            yield from seals.sealed(after=max(start, mark.size if mark else 0))
            yield from seals.waiting()

        all_checks = [*checks, *_witness_checks(witnesses, kept, tree, report)]
        report.faults += islice(
            run_checks(all_checks, _with_progress(batches(), advance)), MOST_FAULTS
        )
    if not report.faults and save_to and bookmark:
        _save(bookmark, save_to, report)
    _note_limits(report, tree, has_checkpoints=bool(files.last or kept or witnesses))
    return report


def _note_limits(report: Report, tree: Checkpoints, *, has_checkpoints: bool) -> None:
    """Say what a check of the database could not prove."""
    if not tree.keys:
        report.notes.append("No key is set or given, so no signature was checked.")
    if not has_checkpoints:
        report.notes.append(
            f"There is no checkpoint in {settings.CHECKPOINT_DIR}. {NO_CHECKPOINTS}"
        )
    if not report.faults and report.counts["entries"] != tree.proved:
        unsigned = report.counts["entries"] - tree.proved
        report.notes.append(f"The last {unsigned} entries are not under a checkpoint yet.")


def _database_checks(report: Report, tree: Checkpoints, seals: Seals) -> list[Check]:
    """Make every check of the database, in the order in which each is shown an entry."""
    chains = Chains()
    books = LoggedBooks()
    hands = Hands(report)
    drops = Drops()
    return [
        Tally(report),
        tree,
        chains,
        seals,
        books,
        StoredBooks(books),
        Archives(),
        Ledger(),
        Cases(),
        Signatures(),
        StoredRows(),
        Drawers(),
        StoredAcceptors(),
        hands,
        Jackpots(),
        drops,
        Prizes(drops),
        Tournaments(),
        AmendedTallies(),
        StoredTables(chains, hands),
        StoredRatedTime(),
        WatchedRows(report),
        StoredReview(),
        StoredComps(),
    ]


def _witness_checks(
    required: Required | None,
    kept: Sequence[Checkpoint],
    tree: Checkpoints,
    report: Report,
    export: ExportFile | None = None,
) -> Iterator[Check]:
    """Make the check of each witness that is required, for an export or else the database."""
    if required is None:
        return
    closing = (lambda: export.closing) if export else None
    first = report.resumed_from + 1
    later = sorted(each for each in kept if each.size >= first)
    for key in required.keys:
        held = sorted(required.beside) if export else cosignatures.every(key, first)
        yield Witnessed(key, heapq.merge(held, later), tree, report, required.since, closing)


def _resume(
    checks: Sequence[Check], bookmark: Bookmark, report: Report, witnesses: Required | None
) -> bool:
    """Put the checks where a bookmark left them, or note why they must start at the beginning."""
    checkpoint = bookmark.checkpoint
    if not bookmark.fits(checks):
        report.notes.append("Other checks made the bookmark, so the whole record was read.")
        return False
    if not checkpoints.grew_from(checkpoint, stored_tree.size()):
        report.notes.append("The log is not the one that was bookmarked, so all of it was read.")
        return False
    for key in witnesses.keys if witnesses else ():
        if next(cosignatures.every(key, checkpoint.size + 1), None) is None:
            report.notes.append(
                f"{key.name} has cosigned nothing since the bookmark, so the whole record was read."
            )
            return False
    bookmark.restore(checks)
    report.resumed_from = checkpoint.size
    report.notes.append(
        f"The first {checkpoint.size:,} entries, and what was copied from them, were not read "
        f"again. The last full check was on {timezone.localtime(bookmark.full_check_at):%-d %B %Y}."
    )
    return True


def _save(bookmark: Bookmark, path: Path, report: Report) -> None:
    try:
        bookmark.write(path)
    except OSError as error:
        report.notes.append(f"No bookmark could be written to {path}: {error.strerror}.")


def _check_earlier(
    kept: Sequence[Checkpoint], bookmarked: Checkpoint, keys: Sequence[PublicKey]
) -> Iterator[Fault]:
    """Check that the bookmarked tree grew from each kept checkpoint that is smaller."""
    for each in kept:
        if each.size >= bookmarked.size:
            return
        if keys and not each.is_signed_by(keys):
            yield Fault(f"checkpoint {each.size}", "It is not signed by the log's key.")
        elif not checkpoints.grew_from(each, bookmarked.size):
            yield Fault(
                f"positions 1 to {each.size}", "These are not the entries that were signed."
            )
            return


def _last_checkpoint() -> Checkpoint | None:
    try:
        return checkpoints.latest()
    except ValueError:
        return None  # ``_stored_checkpoints`` reports it.


def verify_file(
    file: BinaryIO,
    keys: Sequence[PublicKey] = (),
    kept: Sequence[Checkpoint] = (),
    advance: Progress = lambda entries: None,
    *,
    witnesses: Required | None = None,
) -> Report:
    """Check an export, with no database, and report the faults.

    The report's notes say what could not be proved without ``keys`` or ``kept`` checkpoints.
    """
    report = Report()
    if not keys and not witnesses:
        report.notes.append(NO_KEY)
    if not kept and not witnesses:
        report.notes.append(NO_CHECKPOINTS)
    try:
        export = ExportFile(file)
    except NotAnExport as error:
        return Report(faults=[Fault("line 1", str(error))])
    if keys and export.key not in keys:
        report.faults.append(Fault("line 1", f"The file is signed by another key: {export.key}"))
    tree = Checkpoints(sorted(kept), keys or [export.key])
    drops = Drops()
    checks = (
        Tally(report),
        tree,
        Chains(),
        LoggedBooks(),
        LoggedAcceptors(),
        Hands(report),
        Jackpots(),
        drops,
        Prizes(drops),
        Tournaments(),
    )
    all_checks = [*checks, *_witness_checks(witnesses, kept, tree, report, export)]
    faults = list(
        islice(run_checks(all_checks, _with_progress(export.batches(), advance)), MOST_FAULTS)
    )
    report.faults += [*export.faults[:MOST_FAULTS], *faults]
    if closing := export.closing:
        if not closing.is_signed_by([export.key]):
            report.faults.append(Fault("the checkpoint", "Its signature is wrong."))
        elif closing.root != tree.tree.root and not tree.broken:
            where = f"positions {min(tree.proved + 1, closing.size)} to {closing.size}"
            report.faults.append(Fault(where, "These are not the entries that were signed."))
    if kept and not witnesses and not report.faults and export.size != tree.proved:
        rest = export.size - tree.proved
        report.notes.append(f"The last {rest} entries rest on the file's own checkpoint alone.")
    report.notes.append("A file has no ledger, balances or cases to hold against the log.")
    return report


def _stored_checkpoints(report: Report, from_size: int) -> Iterator[Checkpoint]:
    """Yield the database's checkpoints in order of size, reporting any that cannot be read."""
    for row in SignedCheckpoint.objects.filter(size__gte=from_size).order_by("size").iterator():
        try:
            yield Checkpoint.parse(row.note)
        except ValueError:
            report.faults.append(Fault(str(row), "It cannot be read."))


def _with_progress(batches: Iterable[list[T]], advance: Progress) -> Iterator[list[T]]:
    for batch in batches:
        yield batch
        advance(len(batch))
