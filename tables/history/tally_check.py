"""Checking that a tally which was put right moved just the difference in its rake and drop."""

from collections.abc import Iterable

from audit.log import entries, results
from audit.log.kinds import EntryKind
from audit.models import Entry
from audit.verification import Check, Fault
from payouts.books import Kind, account_name
from payouts.currency import show
from payouts.models import PostingKind

from ..promotions import accounts, drops

_TALLIES = (EntryKind.HAND_CLOSED, EntryKind.HAND_RESTATED)


class AmendedTallies(Check):
    """The check of each restated or struck tally against the posting that follows it.

    These are rare, so it looks the hand up instead of remembering every tally.
    """

    def see(self, position: int | None, entry: Entry) -> Iterable[Fault]:
        if entry.kind not in (EntryKind.HAND_RESTATED, EntryKind.HAND_STRUCK):
            return ()
        logged = entries.of_hand(entry.hand or 0, *_TALLIES, EntryKind.POSTING)
        earlier = [each for each in logged if each.chain == entry.chain and each.seq < entry.seq]
        tallies = [each.data for each in earlier if each.kind in _TALLIES]
        account = account_name(Kind.RAKE, tallies[0]["table"])
        due = -tallies[-1]["rake"]
        if entry.kind == EntryKind.HAND_RESTATED:
            due += entry.data["rake"]
        else:
            due -= _posted(earlier, PostingKind.TIME_CHARGE, account)
        following = [each for each in logged if each.seq == entry.seq + 1]
        posted = _posted(following, PostingKind.CORRECTION, account)
        if _drop_moved(following) != drops.legs_between(
            tallies[-1], entry.data, tallies[0]["table"]
        ):
            return [Fault(str(entry), f"The drop of hand {entry.hand} was not put right with it.")]
        if posted == due:
            return ()
        what = f"It changes the rake of hand {entry.hand} by {show(due)}"
        return [Fault(str(entry), f"{what}, but {show(posted)} was posted.")]


def _drop_moved(logged: list[Entry]) -> dict[str, int]:
    """Return what the corrections among some entries added to the accounts of pools."""
    postings = (each for each in logged if results.posting_kind(each) == PostingKind.CORRECTION)
    legs = (leg for each in postings for leg in each.data["legs"].items())
    return {account: amount for account, amount in legs if accounts.pool_of(account)}


def _posted(logged: list[Entry], kind: PostingKind, account: str) -> int:
    """Return what the postings of one kind added to an account."""
    postings = (each for each in logged if results.posting_kind(each) == kind)
    return sum(each.data["legs"].get(account, 0) for each in postings)
