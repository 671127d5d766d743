"""`casino log-loss`: after a restore, put on the record that signed entries are gone."""

import json
from argparse import Namespace

from .django_setup import existing_database


def run(options: Namespace) -> int:
    """Log the loss, and sign a checkpoint over it."""
    with existing_database():
        from audit.actors import SYSTEM
        from audit.log import checkpoints, sealing
        from tables.gameplay import next_shuffle

        next_shuffle.discard_secrets()  # First, as the hands that were lost may all be unsigned.
        lost = checkpoints.log_loss(SYSTEM, options.reason)
        sealing.seal_backlog()
        checkpoints.sign()
    message = f"The loss of up to {lost} signed entries is on the record, and signing goes on."
    print(json.dumps({"lost": lost}) if options.json else message)
    return 0
