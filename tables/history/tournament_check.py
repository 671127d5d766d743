"""Checking each tournament from the log: what was paid in, who went out, and what was paid out."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from audit.log.kinds import EntryKind
from audit.models import Entry
from audit.verification import Check, Fault
from payouts.books import Kind, account_name
from payouts.models import PostingKind

from ..rules.tournaments import deals, prizes, results
from ..rules.tournaments.results import Cause, Exit, Finish
from ..rules.tournaments.terms import TournamentTerms


@dataclass
class _Entry:
    """What the log has said of one entry."""

    paid: int = 0
    chips_due: int = 0  # Bought, and not yet issued.
    last_hand: list[int] | None = None  # Its number and the stack, if it took the last chip.
    exit: dict[str, Any] | None = None
    has_prize: bool = False


@dataclass
class _Event:
    """What the log has said of one tournament. Refunded entries are dropped."""

    stored_terms: dict[str, Any]
    entries: dict[int, _Entry] = field(default_factory=dict)
    step: int = 0
    pool: int | None = None
    proposed: dict[int, int] = field(default_factory=dict)
    agreed: list[int] = field(default_factory=list)
    dealt: dict[int, int] = field(default_factory=dict)
    unpaid: int | None = None  # How many prizes are still to be paid, once it has finished.

    @property
    def terms(self) -> TournamentTerms:
        return TournamentTerms.from_data(self.stored_terms)

    def finishes(self) -> dict[int, Finish]:
        exits = {n: Exit.from_data(each.exit) for n, each in self.entries.items() if each.exit}
        return results.finishes(self.terms, len(self.entries), self.pool or 0, exits, self.dealt)


@dataclass
class _Unsettled:
    events: dict[int, _Event] = field(default_factory=dict)


class Tournaments(Check):
    """The check that works out every tournament's pool, places and prizes again.

    It forgets a tournament once its last prize is paid.
    """

    def __init__(self) -> None:
        self.memory: _Unsettled = _Unsettled()

    def see(self, position: int | None, entry: Entry) -> Iterable[Fault]:
        is_posting = entry.kind == EntryKind.POSTING
        if not (entry.kind in _CHECKS or is_posting or entry.kind in _BEGINS_OR_ENDS):
            return ()
        number = entry.data.get("tournament")
        events = self.memory.events
        if number is None:
            return ()
        if entry.kind == EntryKind.TOURNAMENT_CREATED:
            events[number] = _Event(entry.data["terms"])
            return ()
        event = events.get(number)
        if event is None and entry.kind == EntryKind.HAND_CLOSED:
            return ()  # A hand that is made void by a cancellation is logged after it.
        if event is None:
            return [Fault(str(entry), "Its tournament has not begun, or has been paid out.")]
        if entry.kind == EntryKind.TOURNAMENT_CANCELLED:
            del events[number]
            return [Fault(str(entry), "Not everybody was refunded.")] if event.entries else ()
        wrong = (
            _check_posting(event, entry.data) if is_posting else _CHECKS[entry.kind](event, entry)
        )
        if is_posting and event.unpaid == 0 and entry.data["kind"] == PostingKind.TOURNAMENT_PRIZE:
            del events[number]
        return [Fault(str(entry), wrong)] if wrong else ()


def _entered(event: _Event, entry: Entry) -> str | None:
    event.entries[entry.data["entry"]] = _Entry(chips_due=event.stored_terms["chips"])
    return None if event.pool is None else "It was entered after the pool was fixed."


def _refunded(event: _Event, entry: Entry) -> str | None:
    return "The entry was not paid back." if event.entries.pop(entry.data["entry"]).paid else None


def _clock(event: _Event, entry: Entry) -> str | None:
    cause = entry.data["cause"]
    expected = event.step + 1 if cause == "next_level" else event.step
    event.step = entry.data["step"]
    return None if cause == "adjusted" or event.step == expected else "The clock has lost a level."


def _closed(event: _Event, entry: Entry) -> str | None:
    terms = event.terms
    paid_in = sum(each.paid - terms.fee - terms.bounty for each in event.entries.values())
    event.pool = max(terms.guarantee, paid_in)
    if (entry.data["entries"], entry.data["prize_pool"]) != (len(event.entries), event.pool):
        return "The field or the pool is not what was entered and paid."
    return None


def _reopened(event: _Event, entry: Entry) -> str | None:
    event.pool = None
    is_paid = any(each.has_prize for each in event.entries.values())
    return "Entry opened again after a prize was paid." if is_paid else None


def _hand_closed(event: _Event, entry: Entry) -> str | None:
    for seat in entry.data["seats"]:
        if entry.data["status"] == "settled" and seat["stack"] + seat["net"] == 0:
            number = int(seat["account"].rpartition("-")[2])
            event.entries[number].last_hand = [entry.hand or 0, seat["stack"]]
    return None


def _out(event: _Event, entry: Entry) -> str | None:
    own = event.entries[entry.data["entry"]]
    was_out = own.exit is not None
    own.exit = entry.data["exit"]
    ended = Exit.from_data(entry.data["exit"])
    is_sound = {
        Cause.HAND: own.last_hand == [ended.hand, ended.stack],
        Cause.DEALER: event.stored_terms["kind"] == "live",
        Cause.REMOVED: True,
        Cause.WON: ended.cause != Cause.WON or all(each.exit for each in event.entries.values()),
        Cause.DEAL: entry.data["entry"] in event.dealt,
    }
    return None if is_sound[Cause(ended.cause)] and not was_out else "The entry did not end so."


def _undone(event: _Event, entry: Entry) -> str | None:
    own = event.entries[entry.data["entry"]]
    own.exit = event.unpaid = None
    return "The entry was put back after its prize was paid." if own.has_prize else None


def _deal_proposed(event: _Event, entry: Entry) -> str | None:
    shares = entry.data["shares"]
    by_place = prizes.prizes(event.terms, len(event.entries), event.pool or 0)
    stacks = {share["entry"]: share["stack"] for share in shares}
    event.proposed = deals.deal(entry.data["method"], stacks, by_place)
    event.agreed = []
    if event.proposed != {share["entry"]: share["amount"] for share in shares}:
        return "The shares are not those that the stacks come to."
    return None


def _deal_agreed(event: _Event, entry: Entry) -> None:
    event.agreed.append(entry.data["entry"])


def _deal_made(event: _Event, entry: Entry) -> str | None:
    event.dealt = event.proposed
    left = {number for number, each in event.entries.items() if not each.exit}
    return None if left == set(event.agreed) == event.dealt.keys() else "Not everybody agreed."


def _finished(event: _Event, entry: Entry) -> str | None:
    found = event.finishes()
    event.unpaid = sum(
        bool(each.due) and not event.entries[n].has_prize for n, each in found.items()
    )
    logged = {
        each["entry"]: Finish(each["place"], each["prize"], each["bounties"])
        for each in entry.data["results"]
    }
    is_whole = len(found) == len(event.entries)
    if logged != found or not is_whole or sum(each.prize for each in found.values()) != event.pool:
        return "The places or the prizes are not those that the exits come to."
    return None


def _check_posting(event: _Event, data: Mapping[str, Any]) -> str | None:
    """Check a posting of one entry's money or chips. A guarantee shows in the pool itself."""
    if "entry" not in data:
        return None
    own = event.entries[data["entry"]]
    legs = data["legs"]
    held = legs.get(account_name(Kind.PRIZES, data["tournament"]), 0)
    fee = legs.get(account_name(Kind.FEES, data["tournament"]), 0)
    match data["kind"]:
        case PostingKind.CHIPS_ISSUED:
            own.chips_due -= max(legs.values())
            return "These chips were not bought." if own.chips_due < 0 else None
        case PostingKind.CHIPS_WITHDRAWN | PostingKind.CHIPS_RESTORED:
            return None
        case PostingKind.TOURNAMENT_REFUND:
            own.paid += held + fee
            return "The refund is more than was paid." if own.paid < 0 else None
        case PostingKind.TOURNAMENT_PRIZE:
            return _check_prize(event, data["entry"], -held)
    own.paid += held + fee
    return _check_purchase(event, own, data["kind"], held, fee)


def _check_purchase(event: _Event, own: _Entry, kind: str, held: int, fee: int) -> str | None:
    terms = event.terms
    price = (terms.entry + terms.bounty, terms.fee)
    if kind != PostingKind.TOURNAMENT_ENTRY:
        offer = terms.rebuy if kind == PostingKind.TOURNAMENT_REBUY else terms.add_on
        own.chips_due += offer.chips if offer else 0
        price = (offer.cost if offer else 0, 0)
    return None if (held, fee) == price and event.pool is None else "That was not on sale so."


def _check_prize(event: _Event, number: int, amount: int) -> str | None:
    own = event.entries[number]
    finish = None if event.pool is None or own.has_prize else event.finishes().get(number)
    own.has_prize = True
    if event.unpaid:
        event.unpaid -= 1
    return None if finish and finish.due == amount else "The entry was not due that prize."


_BEGINS_OR_ENDS = (EntryKind.TOURNAMENT_CREATED, EntryKind.TOURNAMENT_CANCELLED)
_CHECKS: dict[str, Callable[[_Event, Entry], str | None]] = {
    EntryKind.HAND_CLOSED: _hand_closed,
    EntryKind.TOURNAMENT_CLOCK: _clock,
    EntryKind.TOURNAMENT_CLOSED: _closed,
    EntryKind.TOURNAMENT_DEAL_AGREED: _deal_agreed,
    EntryKind.TOURNAMENT_DEAL_MADE: _deal_made,
    EntryKind.TOURNAMENT_DEAL_PROPOSED: _deal_proposed,
    EntryKind.TOURNAMENT_ENTERED: _entered,
    EntryKind.TOURNAMENT_FINISHED: _finished,
    EntryKind.TOURNAMENT_OUT: _out,
    EntryKind.TOURNAMENT_REFUNDED: _refunded,
    EntryKind.TOURNAMENT_REOPENED: _reopened,
    EntryKind.TOURNAMENT_UNDONE: _undone,
}
