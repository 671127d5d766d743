"""`casino log-loss`"""

import json
from argparse import Namespace

from ..errors import Failure
from .django_setup import existing_database


def run(options: Namespace) -> int:
    with existing_database():
        from audit import checkpoints, sealing
        from audit.actors import SYSTEM
        from audit.problems import Refusal

        try:
            lost = checkpoints.log_loss(SYSTEM, options.reason)
        except Refusal as refusal:
            raise Failure(refusal.detail) from None
        sealing.seal_backlog()
        checkpoints.sign()
    told = f"The loss of up to {lost} signed entries is on the record, and signing goes on."
    print(json.dumps({"lost": lost}) if options.json else told)
    return 0
