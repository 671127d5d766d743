"""Working each jackpot's meter and prizes out again, from its terms and the side bets.

Tables share no lock, so the log does not say exactly what a hand saw of another table's bets, or of
a change to the terms. For a minute after either, a hand may have seen it or not.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from audit.log import results
from audit.log.kinds import EntryKind
from audit.models import Entry
from audit.verification import Check, Fault
from payouts.books import Kind, account_name
from payouts.currency import show
from payouts.jackpots import feed_account
from payouts.models import PostingKind

from ..rules import progressive
from ..rules.chips import round_down
from ..rules.progressive import Hit

_DOUBT = timedelta(minutes=1)
_FEEDS_KEPT_FOR = timedelta(minutes=5)


@dataclass
class _Version:
    terms: dict[str, Any]
    replaced_at: datetime | None = None


class _Feed(NamedTuple):
    at: datetime
    chain: str
    amount: int


@dataclass
class _Jackpot:
    versions: list[_Version] = field(default_factory=list)
    meter: int = 0
    recent_feeds: list[_Feed] = field(default_factory=list)

    def terms_at(self, moment: datetime) -> list[dict[str, Any]]:
        """Return each set of terms that a hand which was paid at some moment may have read."""
        return [
            version.terms
            for version in self.versions
            if version.replaced_at is None or version.replaced_at >= moment - _DOUBT
        ]


@dataclass
class _Hand:
    """A hand with side bets, which has yet to close."""

    jackpot: int
    chip: int
    paid_at: datetime | None = None
    hits: list[Hit] = field(default_factory=list)
    held: dict[int, int] = field(default_factory=dict)  # Each payout's number, by seat.
    drawn: int = 0  # From the meter, for its prizes.
    seeded: int = 0


@dataclass
class _Meters:
    jackpots: dict[int, _Jackpot] = field(default_factory=dict)
    hands: dict[str, _Hand] = field(default_factory=dict)  # By chain.
    # By chain, each fraction of a chip that the table may owe the meter. It is rarely in doubt.
    fractions: dict[str, list[int]] = field(default_factory=dict)
    # By the account of each prize that is held, what refusing it may add to the meter.
    returns: dict[str, list[int]] = field(default_factory=dict)


class Jackpots(Check):
    """The check that meters are fed, drawn on and seeded, and prizes set, as the terms say.

    ``Hands`` checks that the prizes are those that the cards won, from the meter that is logged.
    """

    def __init__(self) -> None:
        self.memory: _Meters = _Meters()

    def see(self, position: int | None, entry: Entry) -> Iterable[Fault]:
        return [Fault(str(entry), flaw) for flaw in self._flaws(entry)]

    def _flaws(self, entry: Entry) -> Iterable[str]:
        hands = self.memory.hands
        if entry.kind == EntryKind.POSTING:
            return self._see_posting(entry)
        if entry.kind == EntryKind.JACKPOT_ADDED:
            self.memory.jackpots[entry.data["jackpot"]] = _Jackpot([_Version(entry.data)])
        elif entry.kind == EntryKind.JACKPOT_CHANGED:
            versions = self.memory.jackpots[entry.data["jackpot"]].versions
            versions[-1].replaced_at = entry.time
            versions.append(_Version(versions[-1].terms | entry.data["after"]))
        elif entry.kind == EntryKind.HAND_STARTED and entry.data["jackpot"]:
            chip = entry.data["terms"]["house"].get("chip") or 1
            hands[entry.chain] = _Hand(entry.data["jackpot"], chip)
        elif entry.kind == EntryKind.JACKPOT_HIT:
            return self._see_hit(entry, hands[entry.chain])
        elif entry.kind == EntryKind.JACKPOT_HELD:
            hands[entry.chain].held[entry.data["seat"]] = entry.data["payout"]
        elif entry.kind == EntryKind.HAND_CLOSED and entry.chain in hands:
            return self._see_close(entry, hands.pop(entry.chain))
        return ()

    def _see_posting(self, entry: Entry) -> Iterator[str]:
        kind = results.posting_kind(entry)
        legs = entry.data["legs"]
        moved = _to_meters(legs)
        for number, amount in moved.items():
            self.memory.jackpots[number].meter += amount
        hand = self.memory.hands.get(entry.chain)
        if hand and kind == PostingKind.SIDE_BETS:
            moved.pop(hand.jackpot, 0)
            yield from self._see_side_bets(entry, hand)
        elif hand and kind == PostingKind.JACKPOT:
            hand.drawn -= moved.pop(hand.jackpot, 0)
        elif hand and kind == PostingKind.SEED:
            hand.seeded += moved.pop(hand.jackpot, 0)
        elif self._is_due(entry, moved):
            return
        for number in moved:
            yield f"It moves the meter of jackpot {number} by a sum that its terms do not give."

    def _is_due(self, posting: Entry, moved: Counter[int]) -> bool:
        """Say whether a posting is a meter's first seed, or rightly returns a refused prize."""
        kind = results.posting_kind(posting)
        if kind == PostingKind.SEED:
            seeded = ((self.memory.jackpots[number], amount) for number, amount in moved.items())
            return all(j.meter == amount == j.versions[0].terms["seed"] for j, amount in seeded)
        # Once a held prize is paid or refused, nothing more can come back for it.
        if kind in (PostingKind.JACKPOT_REFUSED, PostingKind.JACKPOT_PAID):
            returns = self.memory.returns
            due = [each for account in posting.data["legs"] for each in returns.pop(account, ())]
            return kind == PostingKind.JACKPOT_REFUSED and moved.total() in due
        return False

    def _see_side_bets(self, entry: Entry, hand: _Hand) -> Iterator[str]:
        """Check what a hand's side bets fed to the meter."""
        legs = entry.data["legs"]
        jackpot = self.memory.jackpots[hand.jackpot]
        hand.paid_at = at = datetime.fromisoformat(entry.data["at"])
        staked = -sum(amount for amount in legs.values() if amount < 0)
        fed = legs.get(feed_account(hand.jackpot, entry.data["table"]), 0)
        possible = [
            progressive.contribution(staked, terms["share"], fraction)
            for terms in jackpot.terms_at(at)
            for fraction in self.memory.fractions.get(entry.chain, [0])
        ]
        matching = [(due, left) for due, left in possible if due == fed]
        self.memory.fractions[entry.chain] = sorted({left for _, left in matching or possible})
        feeds = jackpot.recent_feeds
        feeds.append(_Feed(entry.time, entry.chain, fed))
        while feeds[0].at < entry.time - _FEEDS_KEPT_FOR:
            del feeds[0]
        if not matching or fed != _to_meters(legs)[hand.jackpot]:
            due, _ = possible[-1]
            yield f"The side bets fed the meter {show(fed)}, and its share is {show(due)}."

    def _see_hit(self, entry: Entry, hand: _Hand) -> Iterator[str]:
        """Check the meter that a hit was paid from. Only the two best hands read it."""
        hand.hits = [Hit(**hit) for hit in entry.data["hits"]]
        if not any(hit.hand_class in progressive.FROM_THE_METER for hit in hand.hits):
            return
        jackpot = self.memory.jackpots[hand.jackpot]
        since = (hand.paid_at or entry.time) - _DOUBT
        others = (feed for feed in jackpot.recent_feeds if feed.chain != entry.chain)
        perhaps_unseen = sum(feed.amount for feed in others if feed.at >= since)
        logged = entry.data["meter"]
        if not jackpot.meter - perhaps_unseen <= logged <= jackpot.meter:
            yield f"It has the meter at {show(logged)}, and the log gives {show(jackpot.meter)}."

    def _see_close(self, entry: Entry, hand: _Hand) -> Iterator[str]:
        """Check a hand's fixed prizes and what it did to the meter, and note its held prizes."""
        possible = self.memory.jackpots[hand.jackpot].terms_at(hand.paid_at or entry.time)
        flaws = [_flaw_in_prizes(hand, terms) for terms in possible]
        if all(flaws):
            yield f"In hand {entry.hand}, {flaws[-1]}."
        for hit in hand.hits:
            if hit.seat in hand.held and hit.hand_class in progressive.FROM_THE_METER:
                # The seed goes back with the last of the hand's royal flushes to be refused.
                seed = hand.seeded if hit.hand_class == progressive.ROYAL else 0
                account = account_name(Kind.PAYOUT, hand.held[hit.seat])
                self.memory.returns[account] = [hit.amount, hit.amount - seed]


def _flaw_in_prizes(hand: _Hand, terms: dict[str, Any]) -> str | None:
    """Say how a hand's prizes depart from one set of terms, if they do."""
    for hit in hand.hits:
        if hit.hand_class in progressive.FIXED:
            due = round_down(terms[hit.hand_class], hand.chip)
            if hit.amount != due:
                return f"seat {hit.seat} won {show(hit.amount)}, and the prize is {show(due)}"
        if hit.amount > terms["approval_above"] and hit.seat not in hand.held:
            return f"the prize of seat {hit.seat} was not held for a supervisor"
    won = sum(hit.amount for hit in hand.hits if hit.hand_class in progressive.FROM_THE_METER)
    if hand.drawn != won:
        return f"the meter paid {show(hand.drawn)} for prizes of {show(won)}"
    seed = terms["seed"] if any(hit.hand_class == progressive.ROYAL for hit in hand.hits) else 0
    if hand.seeded != seed:
        return f"the meter was seeded with {show(hand.seeded)}, and not {show(seed)}"
    return None


def _to_meters(legs: dict[str, int]) -> Counter[int]:
    """Return what a posting adds to each meter that it touches, by the jackpot's number."""
    moved: Counter[int] = Counter()
    for account, amount in legs.items():
        kind, _, owner = account.partition(":")
        if kind in (Kind.METER, Kind.CONTRIBUTION):
            moved[int(owner.partition("-")[0])] += amount
    return moved
