"""`casino replay`"""

import gc
from argparse import Namespace

from tables.rules.notation.records import Record, UnreadableHand
from tables.rules.replay import replay

from ..errors import Failure
from .outcomes import read_each, report, warn


def run(options: Namespace) -> int:
    """Play every hand that can be read. Return 2 if any cannot, 1 if any differs, or else 0."""
    # Nothing here makes a cycle, and the collector would walk every hand read, again and again.
    gc.disable()
    hands: list[Record | UnreadableHand] = []
    all_read = True
    for path in options.files:
        try:
            for hand in read_each(path):
                hands.append(hand)
                if isinstance(hand, UnreadableHand):
                    warn(f"{path}: {hand}")
                    all_read = False
        except Failure as failure:
            warn(str(failure))
            all_read = False
    agreed = bool(hands) and report(hands, replay, as_json=options.json)
    if not all_read:
        return 2
    return 0 if agreed else 1
