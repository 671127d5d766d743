"""`casino restore`: fill an empty database from a backup."""

import json
import os
from argparse import Namespace

from ..embedded.data_dir import DataDir
from ..errors import Failure
from ..operations import backups
from .django_setup import django_ready


def run(options: Namespace) -> int:
    """Restore the backup, and take its keys too if this installation has none."""
    data = DataDir.from_environment()
    keys = backups.read_keys(options.backup)
    if not os.environ.get("CASINO_CARD_KEY") and not data.read_keys():
        if not keys:
            raise Failure(f"Put the backup's {backups.KEYS} back in {options.backup} first.")
        data.create(keys)
    with django_ready(data):
        from tables.pit import recovery

        backups.restore(options.backup)
        recovery.note_restore(keep_hands=options.keep_hands)
    message = "The database is restored. Run `casino migrate`, and then `casino verify`."
    if not options.keep_hands:
        message += " Hands that were in play are made void when the service starts."
    print(json.dumps({"restored": True}) if options.json else message)
    return 0
