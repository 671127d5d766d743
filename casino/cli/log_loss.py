"""`casino log-loss`"""

import json
from argparse import Namespace

from .django_setup import existing_database


def run(options: Namespace) -> int:
    with existing_database():
        from audit.actors import SYSTEM
        from audit.log import checkpoints, sealing

        lost = checkpoints.log_loss(SYSTEM, options.reason)
        sealing.seal_backlog()
        checkpoints.sign()
    told = f"The loss of up to {lost} signed entries is on the record, and signing goes on."
    print(json.dumps({"lost": lost}) if options.json else told)
    return 0
