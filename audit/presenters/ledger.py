"""Log entries and ledger rows, as a reader gets them."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import date, datetime
from typing import Any

from ..log import integrity, results
from ..log.results import Amendment, HandResult, SeatNet, Tally
from ..models import Entry, HandRecord, HandSeat
from . import checked_hands
from .answers import Answer, Tracking
from .checked_hands import CheckedHand
from .proof import FAILS_ITS_CHECK, what_it_proves


class EntryView(Answer):
    """A log entry, with its hash and its position."""

    position: int | None
    """The entry's place in the sealer's order. Null until it is sealed."""
    hash: str
    """SHA-256 of `entry` in RFC 8785 form."""
    entry: dict[str, Any]
    """Empty if it has been altered so that it cannot be read."""
    intact: bool = True
    """False if it does not match its hash or its seal."""


class NetParts(Answer):
    """The amounts that add up to a seat's `net`. What the seat paid is negative."""

    play: int = 0
    """From the pots after the rake, or against the bank."""
    side_bet: int = 0
    """The stake of the jackpot's side bet."""
    prize: int = 0
    """The jackpot prize, whether it has been paid or is held."""
    prize_held: bool = False
    """The prize has yet to be paid: it waits for a supervisor, or for the cashier."""
    time_charge: int = 0
    corrections: int = 0
    """By supervisors, after the hand was paid."""
    awards: int = 0
    """From disputes, once approved, even if the cash has yet to change hands."""
    in_chips: bool = False
    """All but `awards` are a tournament's chips, and `awards` is no part of the net."""


class SeatGain(Answer):
    """What one seat gained. A loss is negative."""

    seat: int
    amount: int


class AmendmentView(Answer):
    """An award or a correction that moved money for a hand after it was paid."""

    kind: Amendment.Kind
    number: int
    """An award's case, or a correction's posting. A further award names it by this."""
    at: datetime
    staff: int | None
    """Who approved the award, or posted the correction."""
    seats: list[SeatGain]


class LedgerSeat(Answer):
    """One seat's result in a finished hand."""

    seat: int
    player: int | None
    """Null for a guest."""
    stack: int
    """At the start of the hand."""
    wager: int
    """The ante against the bank, or all that it put into a pot."""
    net: int
    """What it has won or lost in all. A later correction or award changes it."""
    hand_class: str | None
    parts: NetParts = NetParts()


class TallyView(Answer):
    """What the dealer entered of a hand that was not followed, as it stands now."""

    pot: int
    rake: int
    winners: list[SeatGain]
    """What each took from the pot, after the rake. What they had put in is not known."""
    restated: bool
    struck: bool
    """It was tallied by mistake, and counts in no report."""
    promotional_drop: int = 0


class IrregularityView(Answer):
    """One report, undo, recount, overrule, kill or void, and who made it."""

    kind: str
    staff: int | None
    """Who entered it: a dealer or a supervisor. Null for the service."""
    dealer: int | None
    """Who was dealing then."""
    at: datetime


class LedgerRow(Answer):
    """A finished hand, as the ledger has it."""

    position: int
    """Its place in the sealer's order, and so the `cursor` of what follows it. 0 until sealed."""
    hand: int
    table: int
    game: str
    status: str
    started_at: datetime
    ended_at: datetime
    day: date
    dealer: int | None
    """Who had the table when it closed."""
    pot: int
    rake: int
    irregularities: list[str]
    timeouts: int
    seats: list[LedgerSeat]
    tracking: Tracking = "full"
    """At `seats` and `results`, a seat's `stack`, `wager` and `parts.play` are unknown, and 0."""
    proves: str = ""
    """What the record proves, in words."""
    tally: TallyView | None = None
    """Null at `full`. The row's own `pot` and `rake` stay as they were first entered."""
    dealt_by: int | None = None
    closed_by: int | None = None
    """The dealer who paid it, or the supervisor who made it void."""
    dealers: list[int] = []
    """Every dealer who had a part in it, in order."""
    irregularities_made: list[IrregularityView] = []
    floor: list[str] = []
    """The floor's calls and rulings, as the filter of that name has them."""
    corrected: bool = False
    faults: list[str] = []
    """Why it fails its check. Its figures then leave out what cannot be trusted."""
    tournament: int | None = None
    """If there is one, the amounts are its chips. Only a seat's `parts.awards` is money."""


def entry_view(entry: Entry, position: int | None, *, intact: bool = True) -> EntryView:
    content = entry.content if intact else integrity.readable(entry)
    return EntryView(position=position, hash=entry.hash.hex(), entry=content, intact=intact)


def entry_page(placed: Sequence[tuple[Entry, int]]) -> list[EntryView]:
    """Present entries with their positions, marking any that has been altered."""
    altered = integrity.altered([entry for entry, _ in placed])
    return [entry_view(entry, place, intact=entry.pk not in altered) for entry, place in placed]


def net_parts(seat: SeatNet) -> NetParts:
    return NetParts(**asdict(seat))


def amendment_view(amendment: Amendment) -> AmendmentView:
    return AmendmentView(
        kind=amendment.kind,
        number=amendment.number,
        at=amendment.at,
        staff=amendment.staff,
        seats=[SeatGain(seat=seat, amount=amount) for seat, amount in amendment.moved.items()],
    )


def tally_view(tally: Tally) -> TallyView:
    winners = [SeatGain(seat=seat, amount=amount) for seat, amount in tally.winners.items()]
    return TallyView(
        pot=tally.pot,
        rake=tally.rake,
        winners=winners,
        restated=tally.restated,
        struck=tally.struck,
        promotional_drop=tally.promotional_drop,
    )


def ledger_page(records: Sequence[HandRecord]) -> list[LedgerRow]:
    """Present hands whose seats have been fetched, with one look at the log for them all."""
    return [checked_row(hand) for hand in checked_hands.of_records(records)]


def checked_row(hand: CheckedHand) -> LedgerRow:
    """Present a hand with who had a part in it, and with whatever is wrong with its record."""
    row = ledger_row(hand.record, hand.seats, hand.result)
    row.irregularities = hand.irregularities
    row.dealt_by = hand.staff.dealt_by
    row.closed_by = hand.staff.closed_by
    row.dealers = hand.staff.dealers
    row.irregularities_made = [
        IrregularityView(**each._asdict()) for each in hand.staff.irregularities
    ]
    row.floor = hand.floor
    row.corrected = hand.corrected
    row.faults = hand.faults
    if hand.faults:
        row.proves = FAILS_ITS_CHECK
    return row


def ledger_row(
    record: HandRecord, seats: Iterable[HandSeat], result: HandResult | None = None
) -> LedgerRow:
    """Present a hand's ledger record together with its seats. ``result`` saves looking it up."""
    result = result or results.of_hand(record.hand)
    nets = result.seats
    columns = LedgerRow.model_fields.keys() & {field.name for field in HandRecord._meta.fields}
    return LedgerRow(
        **{name: getattr(record, name) for name in columns},
        proves=what_it_proves(record),
        tally=tally_view(result.tally) if result.tally else None,
        seats=[
            LedgerSeat(
                seat=seat.seat,
                player=seat.player,
                stack=seat.stack,
                wager=seat.wager,
                net=nets[seat.seat].net,
                parts=net_parts(nets[seat.seat]),
                hand_class=seat.hand_class or None,
            )
            for seat in seats
        ],
    )
