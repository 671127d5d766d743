"""`casino export`: write the signed record to a file."""

import json
from argparse import Namespace
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from audit.log.kinds import EntryKind

from ..errors import Failure
from .django_setup import existing_database
from .kept_files import cosignatures_beside
from .outcomes import warn
from .progress import progress


def run(options: Namespace) -> int:
    """Log the export, seal, sign and cosign the log, and write it up to the latest checkpoint."""
    with existing_database():
        from django.conf import settings

        from audit import export
        from audit.actors import SYSTEM
        from audit.log import checkpoints, cosignatures, sealing
        from audit.log.journal import ACCESS, record
        from audit.witnessing import sending

        record(ACCESS, SYSTEM, EntryKind.RECORD_EXPORTED, {})
        sealing.seal_backlog()
        if settings.SIGNING_KEY:
            checkpoints.sign()
        checkpoint = sending.cosign_latest()
        key = None
        if checkpoint:
            known = checkpoints.public_keys()
            key = next((each for each in known if checkpoint.is_signed_by([each])), None)
        if checkpoint is None or key is None:
            raise Failure("There is no checkpoint under a known key. Set CASINO_SIGNING_KEY.")
        _write(options.output, export.lines(checkpoint, key), checkpoint.size)
        beside = _write_cosignatures(options.output, cosignatures.for_export(checkpoint.size))
        for witness in settings.WITNESSES:
            if not witness.key.cosigned(checkpoint.note):
                warn(
                    f"{witness.key.name} has not cosigned the end of this export, so an auditor "
                    "who requires it may refuse the file. The Proof page says why."
                )
    if options.json:
        summary = {
            "entries": checkpoint.size,
            "public_key": str(key),
            "checkpoint": checkpoint.note,
            "cosignatures": str(beside) if beside else None,
        }
        print(json.dumps(summary))
    else:
        print(f"Wrote {checkpoint.size} entries to {options.output}. The public key is\n{key}")
        if beside:
            print(f"Hand over {beside} with it, which shows when the entries were witnessed.")
    return 0


def _write_cosignatures(export: Path, notes: Iterator[str]) -> Path | None:
    """Write the earlier cosignatures beside an export, whose own format has no place for them."""
    first = next(notes, None)
    if first is None or not export.is_file():
        return None
    path = cosignatures_beside(export)
    _write(path, (f"\n{note}".encode() for note in chain([first], notes)), None)
    return path


def _write(path: Path, chunks: Iterable[bytes], entries: int | None) -> None:
    """Write the file whole or not at all, so that a failure leaves an earlier one as it was."""
    in_place = path.exists() and not path.is_file()  # Such as a pipe.
    draft = path if in_place else path.with_name(f"{path.name}.new")
    try:
        with draft.open("wb") as file, progress("Exporting", entries) as advance:
            for chunk in chunks:
                file.write(chunk)
                advance(chunk.count(b"\n"))
        draft.replace(path)
    except OSError as error:
        raise Failure(f"{path}: {error.strerror}.") from None
    finally:
        if not in_place:
            draft.unlink(missing_ok=True)
