"""`casino archive`: move the play of earlier days out of the database, into signed files."""

import json
import os
from argparse import Namespace

from ..errors import Failure
from .django_setup import existing_database


def run(options: Namespace) -> int:
    """Archive the days before the one given, and name each file as it is done."""
    # The default folder may be one that only this machine has, or that goes with its container.
    if os.environ.get("DATABASE_URL") and not os.environ.get("CASINO_ARCHIVE_DIR"):
        raise Failure("Set CASINO_ARCHIVE_DIR to a lasting folder that every process can read.")
    made = []
    with existing_database():
        from django.conf import settings

        from audit.actors import SYSTEM
        from audit.log import archives, archiving

        if not settings.SIGNING_KEY:
            raise Failure("An archive is signed. Set CASINO_SIGNING_KEY.")
        try:
            for archive in archiving.archive_before(SYSTEM, options.before):
                made.append(archiving.as_logged(archive))
                if not options.json:
                    span = f"{archive.first:,} to {archive.last:,}"
                    print(f"Archived positions {span} in {archives.path_of(archive)}.")
        except OSError as error:
            raise Failure(
                f"{settings.ARCHIVE_DIR}: {error.strerror}. What is not archived is as it was."
            ) from None
    if options.json:
        print(json.dumps({"archives": made}))
    elif made:
        print("The database no longer holds their play. Keep a second copy of each file.")
    else:
        print(f"There is not a whole block of signed entries to archive before {options.before}.")
    return 0
