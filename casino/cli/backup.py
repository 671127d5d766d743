"""`casino backup`: copy the database, the keys and the checkpoints to a new folder."""

import json
from argparse import Namespace

from ..errors import Failure
from .django_setup import existing_database
from .keys import keys_in_use


def run(options: Namespace) -> int:
    """Make the backup, and say where it is."""
    with existing_database():
        from audit.models import Archive

        from ..operations.backups import KEYS, back_up

        try:
            back_up(options.output, keys_in_use(), with_archives=not options.without_archives)
        except OSError as error:
            raise Failure(f"{options.output}: {error}") from None
        count = Archive.objects.count()
    left_out = count if options.without_archives else 0
    if options.json:
        archives = {"copied": count - left_out, "left_out": left_out}
        print(json.dumps({"backup": str(options.output), "archives": archives}))
        return 0
    print(f"The backup is in {options.output}. Store its {KEYS} apart from the rest.")
    if left_out:
        print(f"It leaves out the archive files ({count}), which are needed to restore it whole.")
    elif count:
        print(f"It has a copy of each archive file ({count}).")
    return 0
