"""Checking the books: against themselves, and against the log."""

from collections.abc import Iterator

from django.db.models import Count, F, Q, Sum
from django.db.models.functions import Coalesce

from audit.models import Entry
from audit.verification import BATCH, Fault, batches

from .books import POSTING
from .models import Account, Posting


def check_postings() -> Iterator[Fault]:
    logged: set[int] = set()
    entries = Entry.objects.filter(kind=POSTING).order_by("chain", "seq")
    for batch in batches(entries.iterator(BATCH)):
        postings = Posting.objects.prefetch_related("legs").in_bulk(
            entry.data["posting"] for entry in batch
        )
        for entry in batch:
            number = entry.data["posting"]
            if number not in postings or number in logged:
                yield Fault(str(entry), f"Its posting, {number}, is missing from the books.")
            elif not _as_logged(postings[number], entry):
                yield Fault(str(entry), f"Posting {number} in the books differs from this entry.")
            logged.add(number)
    for number in Posting.objects.order_by("pk").values_list("pk", flat=True).iterator(BATCH):
        if number not in logged:
            yield Fault(f"posting {number}", "The posting is not in the log.")


def _as_logged(posting: Posting, entry: Entry) -> bool:
    legs = sorted((leg.account_id, leg.amount) for leg in posting.legs.all())
    logged = (entry.data["kind"], entry.hand, sorted(entry.data["legs"].items()))
    return (posting.kind, posting.hand, legs) == logged


def check_balances() -> Iterator[Fault]:
    total = Coalesce(Sum("legs__amount"), 0)
    postings = Posting.objects.annotate(total=total, found=Count("legs"))
    for posting in postings.filter(~Q(total=0) | ~Q(found=F("leg_count"))):
        yield Fault(str(posting), f"Its {posting.found} legs sum to {posting.total}.")
    for account in Account.objects.annotate(total=total).exclude(total=F("balance")):
        what = f"The balance is {account.balance}, but the legs sum to {account.total}."
        yield Fault(f"account {account}", what)
