"""What each seat has won or lost in a hand in all, worked out from the log.

A closing entry, and so a row of the ledger, has only the result of the play. The rest is in
the hand's other entries, some of which are written long after it closed.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from operator import index
from typing import Any

from django.db.models import BigIntegerField, Func

from ..models import DisputeEvent, Entry
from . import entries
from .kinds import EntryKind

_KINDS = (
    EntryKind.HAND_CLOSED,
    EntryKind.HAND_RESTATED,
    EntryKind.HAND_STRUCK,
    EntryKind.POSTING,
    EntryKind.JACKPOT_HIT,
    EntryKind.JACKPOT_HELD,
)


@dataclass
class SeatNet:
    """The parts of what one seat won or lost. What it paid out is negative."""

    play: int = 0
    side_bet: int = 0
    prize: int = 0
    prize_held: bool = False
    time_charge: int = 0
    corrections: int = 0
    awards: int = 0
    in_chips: bool = False  # A tournament's. An award is still money, so it is no part of the net.

    @property
    def net(self) -> int:
        at_the_table = self.play + self.side_bet + self.prize + self.time_charge
        return at_the_table + self.corrections + (0 if self.in_chips else self.awards)

    @property
    def money(self) -> int:
        """What the seat has won or lost in money. Of a tournament's hand, that is any awards."""
        return self.awards if self.in_chips else self.net


@dataclass(frozen=True)
class Amendment:
    """Money that moved to put a paid hand right."""

    class Kind(StrEnum):
        AWARD = "award"
        CORRECTION = "correction"

    kind: Kind
    number: int  # Of an award's case, or of a correction's posting.
    at: datetime
    staff: int | None  # Who approved the award, or posted the correction.
    moved: Mapping[int, int]  # What each seat gained.


@dataclass(frozen=True)
class Tally:
    """The money of a hand that was not followed, as its latest entry has it."""

    pot: int = 0
    rake: int = 0
    winners: Mapping[int, int] = field(default_factory=dict)  # What each seat took.
    restated: bool = False
    struck: bool = False
    promotional_drop: int = 0

    @classmethod
    def from_data(cls, data: Mapping[str, Any], *, restated: bool = False) -> "Tally":
        """Read a tally from the data of the entry that closed or restated its hand."""
        winners = {each["seat"]: each["amount"] for each in data["winners"]}
        drop = data.get("promotional_drop", 0)
        return cls(data["pot"], data["rake"], winners, restated, promotional_drop=drop)


@dataclass
class HandResult:
    """A finished hand's nets by seat, and its amendments, oldest first.

    Any seat can be looked up, so that a hand whose record has been altered can still be opened.
    """

    seats: dict[int, SeatNet] = field(default_factory=lambda: defaultdict(SeatNet))
    amendments: list[Amendment] = field(default_factory=list)
    tally: Tally | None = None  # Only if the hand was not followed. Its seats' play is unknown.
    promotional_drop: int = 0  # As it stands now.

    def amend(self, amendment: Amendment) -> None:
        """Add an amendment to the list, and to the nets of its seats."""
        self.amendments.append(amendment)
        for seat, amount in amendment.moved.items():
            if amendment.kind == Amendment.Kind.AWARD:
                self.seats[seat].awards += amount
            else:
                self.seats[seat].corrections += amount


def of_hand(hand: int) -> HandResult:
    """Return the result of one finished hand."""
    return of_hands([hand])[hand]


def of_hands(hands: Iterable[int]) -> dict[int, HandResult]:
    """Return the results of finished hands by number, in two queries at most."""
    return from_entries(entries.of_hands(hands, *_KINDS))


def from_entries(written: Iterable[Entry]) -> dict[int, HandResult]:
    """Return the results of the hands that these entries close. They come in order of writing."""
    logged = defaultdict(list)
    cases = set()
    for entry in (each for each in written if each.kind in _KINDS):
        logged[entry.hand or 0].append(entry)
        if posting_kind(entry) == "adjustment":
            cases.add(entry.data["dispute"])
    awards = _awards(cases)
    found: dict[int, HandResult] = defaultdict(HandResult)
    for hand, own in logged.items():
        if closed := next((each for each in own if each.kind == EntryKind.HAND_CLOSED), None):
            found[hand] = _result(closed, own, awards)
    return found


def posting_kind(entry: Entry) -> str | None:
    """Return the kind of posting that an entry records, if it records one."""
    return entry.data["kind"] if entry.kind == EntryKind.POSTING else None


def legs_by_seat(posting: Entry, closed: Entry) -> dict[int, int]:
    """Return what a posting added to the stack of each seat of a hand."""
    legs = posting.data["legs"]
    seats = closed.data["seats"]
    return {seat["seat"]: legs[seat["account"]] for seat in seats if seat["account"] in legs}


def moved_by(award: DisputeEvent) -> dict[int, int]:
    """Return what each seat gains by the award in an ``upheld`` event."""
    amount = index(award.data["amount"])
    sides = {award.data["payee"]["seat"]: amount, award.data["funder"]["seat"]: -amount}
    return {seat: gain for seat, gain in sides.items() if seat and gain}


def _awards(cases: Collection[int]) -> dict[int, dict[int, int]]:
    """Return what the latest award of each case moves. A posting names accounts, not seats."""
    upheld = DisputeEvent.objects.filter(dispute__in=cases, kind=DisputeEvent.Kind.UPHELD)
    return {award.dispute_id: moved_by(award) for award in upheld.order_by("pk")}


def _result(closed: Entry, logged: list[Entry], awards: dict[int, dict[int, int]]) -> HandResult:
    result = HandResult(tally=_tally(closed, logged))
    dropped = closed.data.get("promotional_drop", 0)
    result.promotional_drop = result.tally.promotional_drop if result.tally else dropped
    seats = result.seats
    for each in closed.data["seats"]:
        seats[each["seat"]].play = each["net"]
        seats[each["seat"]].in_chips = "tournament" in closed.data
    _add_prizes(seats, logged)
    for entry in logged:
        posting = posting_kind(entry)
        if posting == "side_bets":
            for seat, amount in legs_by_seat(entry, closed).items():
                seats[seat].side_bet += amount
        elif posting == "time_charge":
            for seat, amount in legs_by_seat(entry, closed).items():
                seats[seat].time_charge += amount
        elif posting == "correction" and (moved := legs_by_seat(entry, closed)):
            result.amend(_amendment(Amendment.Kind.CORRECTION, entry.data["posting"], entry, moved))
        elif posting == "adjustment":
            case = entry.data["dispute"]
            result.amend(_amendment(Amendment.Kind.AWARD, case, entry, awards.get(case, {})))
    return result


def _tally(closed: Entry, logged: list[Entry]) -> Tally | None:
    if "tracking" not in closed.data:
        return None
    tally = Tally.from_data(closed.data)
    for entry in logged:
        if entry.kind == EntryKind.HAND_RESTATED:
            tally = Tally.from_data(entry.data, restated=True)
        elif entry.kind == EntryKind.HAND_STRUCK:
            tally = Tally(struck=True)
    return tally


def _add_prizes(seats: dict[int, SeatNet], logged: list[Entry]) -> None:
    """Give each seat its jackpot prize, and mark those that are still held."""
    held = {}  # The seat of each account that holds a prize.
    for entry in logged:
        data = entry.data
        if entry.kind == EntryKind.JACKPOT_HIT:
            for hit in data["hits"]:
                seats[hit["seat"]].prize += hit["amount"]
        elif entry.kind == EntryKind.JACKPOT_HELD:
            held[f"payout:{data['payout']}"] = data["seat"]
        elif posting_kind(entry) in ("jackpot_paid", "jackpot_refused"):
            for account in held.keys() & data["legs"].keys():
                seat = held.pop(account)
                if data["kind"] == "jackpot_refused":
                    seats[seat].prize += data["legs"][account]
    for seat in held.values():
        seats[seat].prize_held = True


def _amendment(
    kind: Amendment.Kind, number: int, posting: Entry, moved: Mapping[int, int]
) -> Amendment:
    return Amendment(kind, number, posting.time, posting.content["actor"].get("staff"), moved)


class BesidesPlay(Func):
    """In SQL, all the parts of a ``SeatNet`` but the play. Give it a hand, a seat and its account.

    It reads no entry of the play, as those are packed.
    """

    arity = 3
    output_field = BigIntegerField()
    # OFFSET 0 keeps the planner from parsing a body once for each use of it. An entry that
    # does not match its hash may not parse, and is left out.
    template = """(
        SELECT coalesce(sum(CASE
            WHEN logged.kind = 'jackpot.hit' THEN (
                SELECT sum((hit ->> 'amount')::bigint)
                FROM json_array_elements(logged.data -> 'hits') hit
                WHERE (hit ->> 'seat')::int = this.seat
            )
            WHEN logged.data ->> 'kind' IN ('side_bets', 'time_charge', 'correction')
                THEN (logged.data -> 'legs' ->> this.account)::bigint
            WHEN logged.data ->> 'kind' = 'jackpot_refused'
                AND (logged.data ->> 'seat')::int = this.seat
                THEN -(logged.data ->> 'prize')::bigint
            WHEN logged.data ->> 'kind' = 'adjustment' THEN (
                SELECT CASE this.seat
                    WHEN (award.data -> 'payee' ->> 'seat')::int
                        THEN (award.data ->> 'amount')::bigint
                    WHEN (award.data -> 'funder' ->> 'seat')::int
                        THEN -(award.data ->> 'amount')::bigint
                END
                FROM audit_disputeevent award
                WHERE award.dispute_id = (logged.data ->> 'dispute')::bigint
                    AND award.kind = 'upheld' AND jsonb_typeof(award.data -> 'amount') = 'number'
                ORDER BY award.id DESC LIMIT 1
            )
        END), 0)::bigint
        FROM (VALUES (%(expressions)s)) this (hand, seat, account), LATERAL (
            SELECT kind, convert_from(body, 'UTF8')::json -> 'data' AS data FROM audit_entry
            WHERE audit_entry.hand = this.hand AND kind IN ('posting', 'jackpot.hit')
                AND position('"kind":"settlement"'::bytea IN body) = 0 AND sha256(body) = hash
            OFFSET 0
        ) logged
    )"""
