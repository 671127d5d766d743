"""`casino backup`: copy the database, the keys and the checkpoints to a new folder."""

import json
from argparse import Namespace

from ..errors import Failure
from .django_setup import existing_database
from .keys import keys_in_use


def run(options: Namespace) -> int:
    """Make the backup, and say where it is."""
    with existing_database():
        from ..operations.backups import KEYS, back_up

        try:
            back_up(options.output, keys_in_use())
        except OSError as error:
            raise Failure(f"{options.output}: {error}") from None
    message = f"The backup is in {options.output}. Store its {KEYS} apart from the rest."
    print(json.dumps({"backup": str(options.output)}) if options.json else message)
    return 0
