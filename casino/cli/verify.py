"""`casino verify`: check the log, the books and every finished hand, or one hand's receipt."""

from __future__ import annotations

import json
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import django

from audit.log.proof import archive_format
from audit.log.proof.cosigning import WitnessKey
from audit.log.proof.notes import Checkpoint, PublicKey
from tables.history.receipt_check import MOST_BYTES, NotAReceipt, looks_like_receipt

from ..errors import Failure
from . import verify_archive, verify_receipt
from .django_setup import existing_database
from .kept_files import cosignatures_beside, read_checkpoints, read_keys
from .progress import progress

if TYPE_CHECKING:
    from audit.verification import Report
    from audit.verification.bookmarks import Bookmark
    from audit.verification.witnessed import Required


def run(options: Namespace) -> int:
    """Verify the database, or a file, and print the report. Return 1 for a fault."""
    keys = [key for given in options.public_key for key in read_keys(given, PublicKey)]
    kept = [checkpoint for path in options.checkpoints for checkpoint in read_checkpoints(path)]
    if options.witnessed_since and not options.witness:
        raise Failure("--witnessed-since needs --witness.")
    if not options.file:
        return _print_report(_verify_database(keys, kept, options), as_json=options.json)
    if options.bookmark:
        raise Failure("--bookmark is for the database, and not a file.")
    try:
        with options.file.open("rb") as file:
            is_archive = file.peek().startswith(archive_format.MAGIC)
            if not is_archive and not looks_like_receipt(file.peek()):
                return _print_report(
                    _verify_export(file, keys, kept, options), as_json=options.json
                )
            if kept or options.witness:
                flag = "--checkpoints" if kept else "--witness"
                what = "an archive" if is_archive else "a receipt"
                raise Failure(f"{flag} is for an export or the database, and not {what}.")
            if is_archive:
                return verify_archive.run(file, keys, as_json=options.json)
            return verify_receipt.run(file.read(MOST_BYTES + 1), keys, as_json=options.json)
    except NotAReceipt as error:
        raise Failure(f"{options.file}: {error}") from None
    except BrokenPipeError:
        raise  # Of the output, and no fault of the file's.
    except OSError as error:
        raise Failure(f"{options.file}: {error.strerror}.") from None


def _print_report(report: Report, *, as_json: bool) -> int:
    """Print a report of the whole record, and return the exit status."""
    if as_json:
        faults = [asdict(fault) for fault in report.faults]
        found: dict[str, object] = {
            "faults": faults,
            "notes": report.notes,
            "paid_otherwise": report.paid_otherwise,
        }
        found["resumed_from"] = report.resumed_from
        print(json.dumps({"ok": not faults, **report.counts, **found}))
        return 1 if faults else 0
    for fault in report.faults:
        line = f"{'BROKEN' if fault.tampering else 'DIFFERS'} {fault.where}: {fault.what}"
        print(line if line.isprintable() else ascii(line))
    if not report.faults:
        counts = ", ".join(f"{count} {name}" for name, count in report.counts.items())
        since = " since the bookmark," if report.resumed_from else ""
        print(f"The record is whole{since} and the books balance: {counts}.")
    for note in report.notes:
        print(f"Note: {note}")
    return 1 if report.faults else 0


def _verify_database(keys: list[PublicKey], kept: list[Checkpoint], options: Namespace) -> Report:
    with existing_database():
        from audit.log import tree

        from ..operations.verification import verify

        bookmark = _read_bookmark(options.bookmark) if options.bookmark else None
        if bookmark:
            kept = [*kept, bookmark.checkpoint]  # A log that no longer holds it has been changed.
        resume_from = None if options.full else bookmark
        with progress("Verifying", tree.size()) as advance:
            return verify(
                keys,
                kept,
                advance,
                resume_from=resume_from,
                save_to=options.bookmark,
                witnesses=_required(options),
            )


def _read_bookmark(path: Path) -> Bookmark | None:
    """Read a bookmark, or return ``None`` if this check is to write the first one."""
    from audit.verification.bookmarks import Bookmark

    if not path.parent.is_dir():
        raise Failure(f"{path}: there is no such folder.")
    try:
        return Bookmark.read(path)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise Failure(f"{path}: {error.strerror}.") from None
    except ValueError:
        raise Failure(f"{path} is not a bookmark. Name a new file to start one.") from None


def _verify_export(
    file: BinaryIO, keys: list[PublicKey], kept: list[Checkpoint], options: Namespace
) -> Report:
    django.setup()
    from ..operations.verification import verify_file

    with progress("Verifying", None) as advance:
        return verify_file(file, keys, kept, advance, witnesses=_required(options))


def _required(options: Namespace) -> Required | None:
    """Return what the options require of witnesses, if anything. Django must be set up."""
    from audit.verification.witnessed import Required

    if not options.witness:
        return None
    keys = [key for given in options.witness for key in read_keys(given, WitnessKey)]
    beside = cosignatures_beside(options.file) if options.file else None
    notes = read_checkpoints(beside) if beside and beside.exists() else []
    return Required(list(dict.fromkeys(keys)), options.witnessed_since, notes)
