"""Typed rows for searching, which are derived from the log and can be checked against it."""

from datetime import date, datetime

from ..models import Entry, HandRecord, HandSeat, LogIndex
from .kinds import EntryKind, is_play

_KINDS_OF_ROWS = (EntryKind.ROWS_CHANGED, EntryKind.ROWS_VOUCHED)
# Among a hand's irregularities: it was made void without being read, as its key was lost.
UNOPENED = "unopened"
# The columns of a ledger row that are copied from the closing entry as they are.
_AS_LOGGED = (
    "table",
    "game",
    "status",
    "dealer",
    "shift",
    "pot",
    "bank",
    "rake",
    "pay_table",
    "max_payout",
    "irregularities",
    "timeouts",
)


def ledger_rows(closing: Entry, position: int) -> tuple[HandRecord, list[HandSeat]]:
    """Build the unsaved ledger rows of a hand and its seats, from the entry that closed it."""
    data = closing.data
    record = HandRecord(
        position=position,
        hand=closing.content["hand"],
        started_at=datetime.fromisoformat(data["started"]),
        ended_at=closing.time,
        day=date.fromisoformat(data["day"]),
        wagered=sum(seat["wager"] for seat in data["seats"]),
        call_antes=data.get("call_antes"),
        tracking=data.get("tracking", "full"),
        tournament=data.get("tournament"),
        **{name: data[name] for name in _AS_LOGGED},
    )
    seats = [
        HandSeat(
            record_id=position,
            hand_class=seat["hand_class"] or "",
            account=seat.get("account") or "",
            side_stakes=seat.get("side_stakes"),
            outcome=outcome_of(seat["net"]),
            **{name: seat[name] for name in ("seat", "player", "stack", "wager", "net", "paid")},
        )
        for seat in sorted(data["seats"], key=lambda seat: seat["seat"])
    ]
    return record, seats


def outcome_of(net: int) -> str:
    """Name a seat's result from what it won or lost in all."""
    if net > 0:
        return "won"
    if net < 0:
        return "lost"
    return "even"


def index_row(entry: Entry, position: int) -> LogIndex | None:
    """Build an entry's unsaved row in the search index.

    Return ``None`` for the play of a hand, which the ledger covers, and for changes to rows, which
    repeat what other entries say.
    """
    data = entry.data
    if is_play(entry.kind, data) or entry.kind in _KINDS_OF_ROWS:
        return None
    actor = entry.content["actor"]
    return LogIndex(
        seal_id=position,
        at=entry.time,
        chain=entry.chain,
        kind=entry.kind,
        staff=actor.get("staff"),
        about=int(data.get("staff") or data.get("dealer") or 0) or None,
        player=int(data.get("player") or actor.get("player") or 0) or None,
    )
