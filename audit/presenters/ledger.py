"""Log entries and ledger rows, as a reader gets them."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Any

from ..models import Entry, HandRecord, HandSeat
from .answers import Answer


class EntryView(Answer):
    """A log entry, with its hash and its position."""

    position: int | None
    """The entry's place in the sealer's order. Null until it is sealed."""
    hash: str
    """SHA-256 of `entry` in RFC 8785 form."""
    entry: dict[str, Any]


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
    hand_class: str | None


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
    pot: int
    rake: int
    irregularities: list[str]
    timeouts: int
    seats: list[LedgerSeat]


def entry_view(entry: Entry, position: int | None) -> EntryView:
    return EntryView(position=position, hash=entry.hash.hex(), entry=entry.content)


def ledger_row(record: HandRecord, seats: Iterable[HandSeat]) -> LedgerRow:
    """Present a hand's ledger record together with its seats."""
    return LedgerRow(
        **{name: getattr(record, name) for name in LedgerRow.model_fields if name != "seats"},
        seats=[
            LedgerSeat(
                seat=seat.seat,
                player=seat.player,
                stack=seat.stack,
                wager=seat.wager,
                net=seat.net,
                hand_class=seat.hand_class or None,
            )
            for seat in seats
        ],
    )
