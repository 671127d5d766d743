"""`casino verify FILE`, where the file is an archive. It needs no database."""

import json
from collections.abc import Collection
from typing import BinaryIO

from audit.log.proof import archive_format
from audit.log.proof.notes import PublicKey

_NO_KEY = "No public key was given, so anybody could have made the whole file. Give --public-key."
_ALONE = "The books and the hands are checked with the whole record, by `casino verify` alone."


def run(file: BinaryIO, keys: Collection[PublicKey], *, as_json: bool) -> int:
    """Check that an archive holds the entries that were signed. Return 1 if it does not."""
    try:
        first, checkpoint = archive_format.check(file, keys)
    except archive_format.BadArchive as error:
        faults = [{"where": "the file", "what": str(error), "tampering": True}]
        print(json.dumps({"ok": False, "faults": faults}) if as_json else f"BROKEN: {error}")
        return 1
    notes = [_ALONE] if keys else [_NO_KEY, _ALONE]
    if as_json:
        span = {"first": first, "last": checkpoint.size, "checkpoint": checkpoint.note}
        print(json.dumps({"ok": True, **span, "faults": [], "notes": notes}))
        return 0
    print(f"The archive holds positions {first:,} to {checkpoint.size:,}, as they were signed.")
    for note in notes:
        print(f"Note: {note}")
    return 0
