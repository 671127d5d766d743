"""Working each promotion's prizes out again, and following their money to whoever was paid.

Tables share no lock, so the log does not say exactly what a hit saw of another table's drop. For a
minute after a drop, a hit may have seen it or not.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from audit.log.kinds import EntryKind
from audit.models import Entry
from audit.verification import Check, Fault
from payouts import cage
from payouts.books import Kind
from payouts.currency import show
from payouts.models import PostingKind
from payouts.players import account_of

from ..promotions import accounts, claims, funds, transfers
from ..promotions.entering import ConfirmHands
from ..promotions.withdrawing import TakeBackPrizes
from ..rules.promotions.shares import kept_back, payment
from .drop_check import Drops

_DOUBT = timedelta(minutes=1)
_ACTS = (claims.PayClaim, ConfirmHands, TakeBackPrizes, transfers.Transfer)
_OUR_ACCOUNTS = tuple(f"{kind}:" for kind in (Kind.POOL, Kind.POOL_DROP, Kind.CLAIM))


class _Feed(NamedTuple):
    at: datetime
    chain: str
    pool: int
    amount: int


@dataclass
class _Request:
    kind: str
    amount: int | None
    details: dict[str, Any]
    asked_by: int | None
    is_signed: bool = False  # By somebody else.


@dataclass
class _Claim:
    legs: dict[str, int]  # Of the posting that takes it from its pool.
    pool: int
    request: int | None
    prizes: list[dict[str, Any]]  # Those that are still held.
    # The hits of its period, which stand again if it goes back unsigned.
    rivals: dict[int, dict[str, Any]]
    is_posted: bool = False


@dataclass
class _Pools:
    held: dict[int, int] = field(default_factory=dict)  # By pool.
    recent_feeds: list[_Feed] = field(default_factory=list)
    requests: dict[int, _Request] = field(default_factory=dict)
    entered: dict[int, dict[str, Any]] = field(default_factory=dict)  # By hit, until confirmed.
    standing: dict[int, dict[str, Any]] = field(default_factory=dict)  # By hit, until decided.
    claims: dict[int, _Claim] = field(default_factory=dict)  # Until all of one is paid.
    decided: dict[str, int] = field(default_factory=dict)  # The claim of each pool's periods.
    merged: dict[int, int] = field(default_factory=dict)  # The record kept for each duplicate.
    # By chain, the hand whose tally has just been put right, so that its drop may change.
    amended: dict[str, int | None] = field(default_factory=dict)


class Prizes(Check):
    """The check that pools pay what their terms say, once, and only under a signature."""

    def __init__(self, drops: Drops) -> None:
        self.drops = drops
        self.memory: _Pools = _Pools()

    def see(self, position: int | None, entry: Entry) -> Iterable[Fault]:
        return [Fault(str(entry), flaw) for flaw in self._flaws(entry)]

    def _flaws(self, entry: Entry) -> Iterable[str]:
        memory = self.memory
        match entry.kind:
            case EntryKind.POSTING:
                return self._see_posting(entry)
            case EntryKind.PROMOTION_WON:
                return self._see_win(entry)
            case EntryKind.PROMOTION_CONFIRMED:
                return self._see_confirmation(entry)
            case EntryKind.PROMOTION_HIT:
                waiting = memory.entered if entry.data["request"] else memory.standing
                waiting[entry.data["hit"]] = entry.data
            case EntryKind.PROMOTION_WITHDRAWN:
                memory.entered.pop(entry.data["hit"], None)
                memory.standing.pop(entry.data["hit"], None)
                for claim in memory.claims.values():
                    claim.rivals.pop(entry.data["hit"], None)
            case EntryKind.HAND_RESTATED | EntryKind.HAND_STRUCK:
                memory.amended[entry.chain] = entry.hand
            case EntryKind.PLAYER_MERGED:
                memory.merged[entry.data["player"]] = entry.data["kept"]
            case _:
                self._see_signature(entry)
        return ()

    def _see_signature(self, entry: Entry) -> None:
        requests = self.memory.requests
        if entry.kind == EntryKind.SIGNATURE_ASKED:
            data = entry.data
            if any(data["kind"] == act.kind for act in _ACTS):
                asked = (data["kind"], data["amount"], data["details"], _staff(entry))
                requests[data["request"]] = _Request(*asked)
        elif entry.kind == EntryKind.SIGNATURE_REFUSED:
            requests.pop(entry.data["request"], None)
        elif entry.kind == EntryKind.SIGNATURE_GIVEN and entry.data["request"] in requests:
            request = requests[entry.data["request"]]
            request.is_signed = _staff(entry) is None or _staff(entry) != request.asked_by

    def _signed(self, number: int | None, kind: str) -> _Request | None:
        request = self.memory.requests.get(number or 0)
        return request if request and request.kind == kind and request.is_signed else None

    def _see_confirmation(self, entry: Entry) -> Iterator[str]:
        hit = self.memory.entered.pop(entry.data["hit"], None)
        if hit is None or not self._signed(hit["request"], ConfirmHands.kind):
            yield f"No second person confirmed the cards of hand {entry.hand}."
            return
        self.memory.standing[hit["hit"]] = hit
        if all(other["request"] != hit["request"] for other in self.memory.entered.values()):
            del self.memory.requests[hit["request"]]

    def _see_win(self, entry: Entry) -> Iterator[str]:
        """Check that the right hands won, and that each prize is what the pool then gave."""
        data = entry.data
        first = self.memory.standing.get(data["hits"][0])
        if first is None or first["pool"] != data["pool"]:
            yield "It pays a hit that does not stand, or has been paid already."
            return
        rivals = self._take_rivals(first)
        best = max(each["strength"] for each in rivals.values())
        winners = [rivals[hit] for hit in sorted(rivals) if rivals[hit]["strength"] == best]
        if data["hits"] != [each["hit"] for each in winners]:
            yield "It does not pay the best hands of the period."
        if first["until"]:
            yield from self._check_period(entry, first)
        terms = self.drops.terms(first["version"])
        yield from self._check_seen(entry, data["pool"], data["in_pool"])
        yield from self._check_seen(entry, terms.reserve, data["in_reserve"])
        sharers = [{"hit": each["hit"], **seat} for each in winners for seat in each["seats"]]
        promotion = funds.promotion_in(terms, data["pool"])
        parts = [each["part"] for each in sharers]
        due = payment(promotion, parts, data["in_pool"], data["in_reserve"], kept_back(terms))
        prizes = [
            each | {"amount": amount}
            for each, amount in zip(sharers, due.amounts, strict=True)
            if amount
        ]
        if (data["prizes"], data["from_reserve"]) != (prizes, due.from_reserve):
            yield f"The prizes of hand {entry.hand} are not those that the pool and its terms give."
        if total := sum(due.amounts):
            sides = (data["claim"], data["pool"], terms.reserve)
            legs = claims.legs_of_claim(*sides, total, due.from_reserve)
            claim = _Claim(_without_zeros(legs), data["pool"], data["request"], prizes, rivals)
            self.memory.claims[data["claim"]] = claim

    def _take_rivals(self, hit: Mapping[str, Any]) -> dict[int, dict[str, Any]]:
        """Remove and return a bad beat, or all the high hands that stand in one hit's period."""
        standing = self.memory.standing
        numbers = [hit["hit"]]
        if hit["until"]:
            numbers = [number for number, each in standing.items() if _period(each) == _period(hit)]
        return {number: standing.pop(number) for number in numbers}

    def _check_period(self, entry: Entry, hit: Mapping[str, Any]) -> Iterator[str]:
        if entry.time < datetime.fromisoformat(hit["until"]):
            yield "It pays a high hand before its period is over."
        if _period(hit) in self.memory.decided:
            yield "It pays a period of a high hand for the second time."
        self.memory.decided[_period(hit)] = entry.data["claim"]

    def _check_seen(self, entry: Entry, pool: int, seen: int) -> Iterator[str]:
        """Check what a hit says that a pool held."""
        held = self.memory.held.get(pool, 0)
        perhaps_unseen = [
            feed.amount
            for feed in self.memory.recent_feeds
            if feed.pool == pool and feed.chain != entry.chain and feed.at >= entry.time - _DOUBT
        ]
        least = held - sum(amount for amount in perhaps_unseen if amount > 0)
        most = held - sum(amount for amount in perhaps_unseen if amount < 0)
        if not least <= seen <= most:
            yield f"It has pool {pool} at {show(seen)}, and the log gives {show(held)}."

    def _see_posting(self, entry: Entry) -> Iterator[str]:
        data = entry.data
        amended = self.memory.amended.pop(entry.chain, None)
        ours = {name: sum_ for name, sum_ in data["legs"].items() if name.startswith(_OUR_ACCOUNTS)}
        if not ours:
            return
        for pool, amount in _by_pool(ours).items():
            self.memory.held[pool] = self.memory.held.get(pool, 0) + amount
        if all(name.startswith(f"{Kind.POOL_DROP}:") for name in ours):
            self._note_feeds(entry, ours)
            is_amendment = data["kind"] == PostingKind.CORRECTION and entry.hand == amended
            is_due = entry.hand is not None and (
                data["kind"] == PostingKind.SETTLEMENT or is_amendment
            )
        else:
            is_due = self._is_due(data)
        if not is_due:
            yield "It moves a promotion's money in a way that no hit and no signature allows."

    def _note_feeds(self, entry: Entry, legs: Mapping[str, int]) -> None:
        feeds = self.memory.recent_feeds
        feeds += [_Feed(entry.time, entry.chain, *each) for each in _by_pool(legs).items()]
        while feeds[0].at < entry.time - 5 * _DOUBT:
            del feeds[0]

    def _is_due(self, posting: Mapping[str, Any]) -> bool:
        """Say whether a posting on a pool's or a claim's own account is one that was due."""
        kind = posting["kind"]
        if kind == PostingKind.POOL_TRANSFER:
            return self._is_transfer(posting)
        if kind == PostingKind.PROMOTION_RETURNED and posting.get("request"):
            return self._is_taking_back(posting)
        claim = self.memory.claims.get(posting.get("claim", 0))
        if claim is None:
            return False
        if kind == PostingKind.PROMOTION_WON:
            is_first = not claim.is_posted
            claim.is_posted = True
            return is_first and posting["legs"] == claim.legs
        if kind == PostingKind.PROMOTION_RETURNED and "seat" not in posting:
            return self._is_whole_return(posting, claim)
        return self._is_one_prize(posting, claim)

    def _is_transfer(self, posting: Mapping[str, Any]) -> bool:
        request = self._signed(posting["request"], transfers.Transfer.kind)
        if request is None:
            return False
        del self.memory.requests[posting["request"]]
        return bool(posting["legs"] == transfers.legs_of(request.details, request.amount or 0))

    def _is_whole_return(self, posting: Mapping[str, Any], claim: _Claim) -> bool:
        del self.memory.claims[posting["claim"]]
        for number, hit in claim.rivals.items():
            self.memory.standing[number] = hit
            self.memory.decided.pop(_period(hit), None)
        opposite = {account: -amount for account, amount in claim.legs.items()}
        return posting["legs"] == opposite and claim.request not in self.memory.requests

    def _is_one_prize(self, posting: Mapping[str, Any], claim: _Claim) -> bool:
        """Say whether a posting pays one signed prize to its winner, or returns it to its pool."""
        whose = (posting["hit"], posting["seat"])
        prize = next((each for each in claim.prizes if (each["hit"], each["seat"]) == whose), None)
        if prize is None or not self._signed(claim.request, claims.PayClaim.kind):
            return False
        self._release(posting["claim"], [prize])
        payees = [accounts.of_pool(claim.pool)]
        if posting["kind"] == PostingKind.PROMOTION_PAID:
            payees = [cage.CASH] if posting.get("drawer") else self._accounts_of(prize["player"])
        held = accounts.of_claim(posting["claim"])
        return any(
            posting["legs"] == {held: -prize["amount"], to: prize["amount"]} for to in payees
        )

    def _accounts_of(self, player: int | None) -> list[str]:
        """List a player's account, and that of each record which a merge has kept in its place."""
        players: list[int] = []
        while player and player not in players:
            players.append(player)
            player = self.memory.merged.get(player)
        return [account_of(each) for each in players]

    def _is_taking_back(self, posting: Mapping[str, Any]) -> bool:
        request = self._signed(posting["request"], TakeBackPrizes.kind)
        if request is None:
            return False
        del self.memory.requests[posting["request"]]
        about = request.details
        claim = self.memory.claims.get(about["claim"])
        held = [each for each in claim.prizes if each["hit"] == about["hit"]] if claim else []
        if held:
            self._release(about["claim"], held)
        legs = posting["legs"]
        gains = {account: amount for account, amount in legs.items() if amount > 0}
        released = -legs.get(accounts.of_claim(about["claim"]), 0)
        is_whole = gains == {accounts.of_pool(about["pool"]): request.amount}
        return is_whole and released == sum(each["amount"] for each in held)

    def _release(self, number: int, prizes: list[dict[str, Any]]) -> None:
        """Forget prizes that are held no more, and their claim with the last of them."""
        claim = self.memory.claims[number]
        claim.prizes = [each for each in claim.prizes if each not in prizes]
        if not claim.prizes:
            del self.memory.claims[number]
            self.memory.requests.pop(claim.request or 0, None)

    def finish(self) -> Iterator[Fault]:
        for number, hit in self.memory.standing.items():
            if hit["until"] is None:
                yield Fault(
                    f"hit {number}", "It is a bad beat that was neither paid nor withdrawn."
                )
        for number, claim in self.memory.claims.items():
            if not claim.is_posted:
                yield Fault(f"claim {number}", "Its money was never taken from its pool.")


def _staff(entry: Entry) -> int | None:
    staff: int | None = entry.content["actor"].get("staff")
    return staff


def _period(hit: Mapping[str, Any]) -> str:
    return f"{hit['pool']} {hit['until']}"


def _without_zeros(legs: Mapping[str, int]) -> dict[str, int]:
    return {account: amount for account, amount in legs.items() if amount}


def _by_pool(legs: Mapping[str, int]) -> Counter[int]:
    moved = Counter[int]()
    for account, amount in legs.items():
        if pool := accounts.pool_of(account):
            moved[pool] += amount
    return moved
