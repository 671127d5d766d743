"""`casino log-loss`: after a restore, put on the record that signed entries are gone."""

import json
from argparse import Namespace

from ..errors import Failure
from .django_setup import existing_database


def run(options: Namespace) -> int:
    """Log the loss, and sign a checkpoint over it."""
    with existing_database():
        from django.conf import settings

        from audit.actors import SYSTEM
        from audit.log import checkpoint_files, checkpoints, sealing
        from tables.gameplay import next_shuffle

        next_shuffle.discard_secrets()  # First, as the hands that were lost may all be unsigned.
        try:
            lost = checkpoints.log_loss(SYSTEM, options.reason)
        except OSError as error:
            raise Failure(f"Cannot use {checkpoint_files.cause_of(error)}.") from None
        sealing.seal_backlog()
        checkpoints.sign()
    message = f"The loss of up to {lost} signed entries is on the record, and signing goes on."
    if settings.WITNESSES:
        message += (
            " A witness that cosigned any of them will refuse this log from now on: "
            "tell whoever runs it, and ask for a new one."
        )
    print(json.dumps({"lost": lost}) if options.json else message)
    return 0
