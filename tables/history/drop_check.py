"""Working out again each fund's terms, each hand's drop, and each hit that the cards gave."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta
from typing import Any

from audit.log.kinds import EntryKind
from audit.models import Entry
from audit.verification import Check, Fault, KeptEntry

from ..gameplay.hand_log import FinishedHand
from ..promotions import entering, hits
from ..rules.errors import Illegal
from ..rules.games import GAMES
from ..rules.promotions import terms as rules
from ..rules.promotions.changes import REQUEST_KIND, Change
from ..rules.promotions.drop import split_drop
from ..rules.promotions.qualifying import Qualified, judge
from ..rules.promotions.showdown import Showing, entered_hands, showing_of
from ..rules.promotions.terms import FundTerms, HighHand

_CLOCKS_DIFFER = timedelta(minutes=1)
_KEPT = ("promotions", "game", "tracking")  # Of a closing entry, besides its seats.


@dataclass
class _Asked:
    details: dict[str, Any]
    staff: int | None


@dataclass
class _Funds:
    versions: dict[int, dict[str, Any]] = field(default_factory=dict)
    latest: dict[int, int] = field(default_factory=dict)  # Each fund's version.
    asked: dict[int, _Asked] = field(default_factory=dict)  # Changes that wait, by request.
    in_force: dict[str, int] = field(default_factory=dict)  # By chain, the table's version.
    started: dict[str, KeptEntry] = field(default_factory=dict)  # By chain, if it has a drop.
    # By chain, the facts of each hit that the last hand's cards gave, and the log has yet to.
    due: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    # By chain, the closing entry and the latest money of each hand that can still be entered.
    recent: dict[str, list[dict[str, Any]]] = field(default_factory=dict)


class Drops(Check):
    """The check that terms were signed for, that pots paid as they say, and that hits are real.

    ``Hands`` checks that each drop was posted as it is logged, and ``Prizes`` what the hits won.
    """

    def __init__(self) -> None:
        self.memory: _Funds = _Funds()

    def terms(self, version: int) -> FundTerms:
        return FundTerms.from_data(self.memory.versions[version])

    def see(self, position: int | None, entry: Entry) -> Iterable[Fault]:
        return [Fault(str(entry), flaw) for flaw in self._flaws(entry)]

    def _flaws(self, entry: Entry) -> Iterable[str]:
        match entry.kind:
            case EntryKind.SIGNATURE_ASKED if entry.data["kind"] == REQUEST_KIND:
                staff = entry.content["actor"].get("staff")
                self.memory.asked[entry.data["request"]] = _Asked(entry.data["details"], staff)
            case EntryKind.SIGNATURE_REFUSED:
                self.memory.asked.pop(entry.data["request"], None)
            case EntryKind.PROMOTION_SET:
                return self._see_terms(entry)
            case EntryKind.TABLE_PROMOTIONS:
                return self._see_table(entry)
            case EntryKind.HAND_STARTED:
                return self._see_start(entry)
            case EntryKind.HAND_CLOSED:
                return self._see_close(entry)
            case EntryKind.HAND_RESTATED | EntryKind.HAND_STRUCK | EntryKind.HAND_CORRECTED:
                return self._see_amendment(entry)
            case EntryKind.PROMOTION_HIT:
                return self._see_hit(entry)
        return ()

    def _see_terms(self, entry: Entry) -> Iterator[str]:
        """Check that new terms are the last ones, with a change that somebody else asked for."""
        terms = FundTerms.from_data(entry.data["terms"])
        last = self.memory.latest.get(terms.fund)
        self.memory.versions[entry.data["version"]] = entry.data["terms"]
        self.memory.latest[terms.fund] = entry.data["version"]
        asked = self.memory.asked.pop(entry.data["request"], None)
        signer = entry.content["actor"].get("staff")
        if asked is None or (signer and signer == asked.staff):
            yield f"No second person signed for these terms of fund {terms.fund}."
            return
        new_pool = terms.promotions[-1].pool if terms.promotions else terms.reserve
        before = self.terms(last) if last else None
        if Change(**asked.details).applied(before, terms.fund, new_pool) != terms:
            yield f"These are not the terms that were asked for fund {terms.fund}."

    def _see_table(self, entry: Entry) -> Iterator[str]:
        version = entry.data["version"]
        if version is None:
            self.memory.in_force.pop(entry.chain, None)
            return
        self.memory.in_force[entry.chain] = version
        terms = self.terms(version)
        if self.memory.latest[terms.fund] != version or _table_of(entry) not in terms.tables:
            yield "It gives the table a drop that its fund's latest terms do not."

    def _version_at(self, entry: Entry, game: str) -> int | None:
        return self.memory.in_force.get(entry.chain) if game in rules.GAMES else None

    def _see_start(self, entry: Entry) -> Iterator[str]:
        terms = entry.data["terms"]
        version = self._version_at(entry, terms["variant"])
        drop = self.terms(version).drop_for(_table_of(entry), version) if version else None
        if terms.get("promotional_drop") != (asdict(drop) if drop else None):
            yield f"Hand {entry.hand} is not dealt with the promotional drop that its table had."
        if "promotional_drop" in terms:
            self.memory.started[entry.chain] = entry

    def _see_close(self, entry: Entry) -> Iterator[str]:
        data = entry.data
        if self.memory.due.pop(entry.chain, None):
            yield "The hand before it hit a promotion, and the log does not have the hit."
        started = self.memory.started.pop(entry.chain, None)
        if "promotions" not in data:
            if "pools" in data or "promotional_drop" in data:
                yield f"Hand {entry.hand} paid a promotional drop under no terms."
            return
        if started:
            version = started.data["terms"]["promotional_drop"]["version"]
        else:
            version = self._version_at(entry, data["game"])
        if data["promotions"] != version:
            yield f"Hand {entry.hand} is not judged by the promotions that its table had."
            return
        yield from self._check_drop(entry)
        terms = self.terms(data["promotions"])
        pot = entering.known_pot(data, data)
        is_too_small = pot is not None and pot < terms.least_pot
        if "pools" in data and (is_too_small or len(data["seats"]) < terms.least_players):
            yield f"Hand {entry.hand} paid a drop, though it was too small to."
        self._keep_recent(entry)
        if started and (found := self._hits_due(FinishedHand(started, entry))):
            self.memory.due[entry.chain] = found

    def _check_drop(self, entry: Entry) -> Iterator[str]:
        """Check a drop's size and shares. ``Hands`` holds that of a followed hand to its replay."""
        terms = self.terms(entry.data["promotions"])
        amount = entry.data.get("promotional_drop", 0)
        logged = {each["pool"]: each["amount"] for each in entry.data.get("pools", ())}
        if logged != split_drop(terms, amount):
            yield f"The drop of hand {entry.hand} is not shared as its fund's terms say."
        if not 0 <= amount <= terms.drop:
            yield f"Hand {entry.hand} paid a drop that its fund's terms do not allow."

    def _hits_due(self, finished: FinishedHand) -> list[dict[str, Any]]:
        closed = finished.closed
        try:
            showing = showing_of(finished.replayed)
        except Illegal:  # ``Hands`` reports it.
            return []
        if showing is None:
            return []
        players = {seat["seat"]: seat["player"] for seat in closed.data["seats"]}
        version = closed.data["promotions"]
        return [
            hits.facts_of(showing, verdict, players)
            | {"pool": verdict.promotion.pool, "version": version, "hand": closed.hand}
            for verdict in hits.verdicts(self.terms(version), showing)
            if isinstance(verdict, Qualified)
        ]

    def _keep_recent(self, entry: Entry) -> None:
        """Remember what is needed to judge cards that the dealer may yet enter for a hand."""
        data = entry.data
        closed: dict[str, Any] = {name: data[name] for name in _KEPT if name in data}
        closed["seats"] = [
            {"seat": each["seat"], "player": each["player"]} for each in data["seats"]
        ]
        if "lines" in data:
            closed["lines"] = []
        recent = self.memory.recent.setdefault(entry.chain, [])
        at = entry.time.isoformat()
        recent.append({"hand": entry.hand, "at": at, "closed": closed, "money": _money(data)})
        oldest = entry.time - entering.LATEST - _CLOCKS_DIFFER
        while datetime.fromisoformat(recent[0]["at"]) < oldest:
            del recent[0]

    def _recent(self, entry: Entry) -> dict[str, Any] | None:
        recent = self.memory.recent.get(entry.chain, ())
        return next((each for each in recent if each["hand"] == entry.hand), None)

    def _see_amendment(self, entry: Entry) -> Iterator[str]:
        if "pools" in entry.data:
            yield from self._check_drop(entry)
        hand = self._recent(entry)
        if hand is None:
            return
        if entry.kind == EntryKind.HAND_CORRECTED:
            hand["corrected"] = True
        else:
            hand["money"] = _money(entry.data)

    def _see_hit(self, entry: Entry) -> Iterator[str]:
        data = entry.data
        due = self._entered(entry) if data["request"] else self.memory.due.get(entry.chain, [])
        logged = data | {"hand": entry.hand}
        match = next((each for each in due if each.items() <= logged.items()), None)
        if match is None:
            yield f"The cards of hand {entry.hand} do not give this hit."
            return
        due.remove(match)
        promotion = self.terms(data["version"]).promotion(data["pool"])
        hand = self._recent(entry)
        if hand and not _is_in_its_period(data, promotion, datetime.fromisoformat(hand["at"])):
            yield f"The hit of hand {entry.hand} is not in the period in which it ended."

    def _entered(self, entry: Entry) -> list[dict[str, Any]]:
        """Return the facts of the hit that the cards which a dealer entered give, if they do."""
        data = entry.data
        hand = self._recent(entry)
        if hand is None or ("lines" in hand["closed"] and not hand.get("corrected")):
            return []
        closed, money = hand["closed"], hand["money"]
        players = {seat["seat"]: seat["player"] for seat in closed["seats"]}
        cards = {each["seat"]: tuple(each["cards"]) for each in data["shown"]}
        try:
            shown = entered_hands(GAMES[closed["game"]], tuple(data["board"]), cards)
        except Illegal:
            return []
        pot = entering.known_pot(closed, money) or data["pot"]
        paid_drop = bool(money["promotional_drop"])
        showing = Showing(tuple(data["board"]), shown, tuple(players), pot, paid_drop)
        promotion = self.terms(closed["promotions"]).promotion(data["pool"])
        verdict = judge(promotion, showing) if promotion else None
        if not isinstance(verdict, Qualified):
            return []
        return [hits.facts_of(showing, verdict, players) | {"version": closed["promotions"]}]

    def finish(self) -> Iterator[Fault]:
        for chain, due in self.memory.due.items():
            for hit in due:
                yield Fault(chain, f"Hand {hit['hand']} hit a promotion, and the log does not say.")


def _table_of(entry: Entry) -> int:
    return int(entry.chain.partition(":")[2])


def _money(data: Mapping[str, Any]) -> dict[str, int]:
    return {name: data.get(name, 0) for name in ("pot", "promotional_drop")}


def _is_in_its_period(
    hit: Mapping[str, Any], promotion: rules.Promotion | None, ended: datetime
) -> bool:
    """Say whether a hit has the time of its hand, and a high hand a period that holds that time."""
    at = datetime.fromisoformat(hit["at"])
    if abs(at - ended) > _CLOCKS_DIFFER:
        return False
    if not isinstance(promotion, HighHand):
        return hit["until"] is None
    length = timedelta(minutes=promotion.period_minutes)
    return at < datetime.fromisoformat(hit["until"]) <= at + length
