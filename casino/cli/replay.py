"""`casino replay`"""

import gc
import sys
from argparse import Namespace

from tables.rules.replay import replay

from ..errors import Failure
from .outcomes import read_file, report


def run(options: Namespace) -> int:
    # Nothing here makes a cycle, and the collector would walk every hand read, again and again.
    gc.disable()
    records, unreadable = [], False
    for path in options.files:
        try:
            records += read_file(path)
        except Failure as failure:
            print(f"casino: {failure}", file=sys.stderr)
            unreadable = True
    agreed = bool(records) and report(records, replay, as_json=options.json)
    return 2 if unreadable else 0 if agreed else 1
