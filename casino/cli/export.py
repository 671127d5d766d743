"""`casino export`: write the signed record to a file."""

import json
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from audit.log.kinds import EntryKind

from ..errors import Failure
from .django_setup import existing_database
from .progress import progress


def run(options: Namespace) -> int:
    """Log the export, seal and sign the log, and write it up to the latest checkpoint."""
    with existing_database():
        from django.conf import settings

        from audit import export
        from audit.actors import SYSTEM
        from audit.log import checkpoints, sealing
        from audit.log.journal import ACCESS, record

        record(ACCESS, SYSTEM, EntryKind.RECORD_EXPORTED, {})
        sealing.seal_backlog()
        if settings.SIGNING_KEY:
            checkpoints.sign()
        checkpoint = checkpoints.latest()
        key = None
        if checkpoint:
            known = checkpoints.public_keys()
            key = next((each for each in known if checkpoint.is_signed_by([each])), None)
        if checkpoint is None or key is None:
            raise Failure("There is no checkpoint under a known key. Set CASINO_SIGNING_KEY.")
        _write(options.output, export.lines(checkpoint, key), checkpoint.size)
    if options.json:
        summary = {
            "entries": checkpoint.size,
            "public_key": str(key),
            "checkpoint": checkpoint.note,
        }
        print(json.dumps(summary))
    else:
        print(f"Wrote {checkpoint.size} entries to {options.output}. The public key is\n{key}")
    return 0


def _write(path: Path, chunks: Iterable[bytes], entries: int) -> None:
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
