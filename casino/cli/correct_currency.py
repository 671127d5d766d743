"""`casino correct-currency`: put right a currency that was stored with the books by mistake."""

import json
from argparse import Namespace

from .django_setup import existing_database


def run(options: Namespace) -> int:
    """Store the settings' currency with the books, and log the change."""
    with existing_database():
        from audit.actors import SYSTEM
        from payouts.books_currency import correct_currency

        currency = correct_currency(SYSTEM, options.reason)
    summary = {"currency": currency.code, "decimals": currency.decimals}
    message = f"The books are in {currency}. No amount was converted. Restart every process."
    print(json.dumps(summary) if options.json else message)
    return 0
