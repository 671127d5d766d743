"""Keeping the currency with the books, so that no setting changes what their amounts mean."""

import re

from django.conf import settings
from django.db import transaction

from audit.actors import Actor
from audit.log.journal import SETUP, record
from audit.log.kinds import EntryKind
from audit.policy.bounds import REASON_LENGTH
from audit.problems import INVALID

from . import currency
from .models import Currency, Posting


@transaction.atomic
def check_currency() -> None:
    """Refuse settings whose currency or decimals are not those of the books.

    Books that name no currency yet, or in which no money has moved, take that of the settings.
    """
    kept, wanted = Currency.objects.last(), _from_settings()
    if kept and _is_same(kept, wanted):
        return
    if kept and Posting.objects.exists():
        raise INVALID(
            f"The books are in {kept}, and the settings ask for {wanted}. Set "
            f"CASINO_CURRENCY={kept.code} and CASINO_CURRENCY_DECIMALS={kept.decimals}."
        )
    wanted.save()


@transaction.atomic
def correct_currency(actor: Actor, reason: str) -> Currency:
    """Log that the books were in the settings' currency all along. No amount is converted."""
    kept, wanted = Currency.objects.last(), _from_settings()
    if not kept or _is_same(kept, wanted):
        raise INVALID(f"The books name no other currency than {wanted}, so none is corrected.")
    if not reason.strip() or len(reason) > REASON_LENGTH:
        raise INVALID(f"Give a reason, of up to {REASON_LENGTH} characters.")
    wanted.save()
    data = {
        "currency": wanted.code,
        "decimals": wanted.decimals,
        "was": {"currency": kept.code, "decimals": kept.decimals},
        "reason": reason,
    }
    record(SETUP, actor, EntryKind.CURRENCY_CORRECTED, data)
    return wanted


def _from_settings() -> Currency:
    if not re.fullmatch("[A-Z]{3}", settings.CURRENCY):
        raise INVALID("CASINO_CURRENCY must be a code of three letters, such as USD.")
    if not 0 <= currency.decimals() <= currency.MOST_DECIMALS:
        raise INVALID(f"CASINO_CURRENCY_DECIMALS must be from 0 to {currency.MOST_DECIMALS}.")
    return Currency(code=settings.CURRENCY, decimals=currency.decimals())


def _is_same(one: Currency, other: Currency) -> bool:
    return (one.code, one.decimals) == (other.code, other.decimals)
