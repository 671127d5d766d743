"""`casino backup`"""

import json
from argparse import Namespace

from ..errors import Failure
from .django_setup import existing_database
from .keys import keys_in_use


def run(options: Namespace) -> int:
    with existing_database():
        from ..operations.backups import KEYS, back_up

        try:
            back_up(options.output, keys_in_use())
        except OSError as error:
            raise Failure(f"{options.output}: {error}") from None
    told = f"The backup is in {options.output}. Store its {KEYS} apart from the rest."
    print(json.dumps({"backup": str(options.output)}) if options.json else told)
    return 0
