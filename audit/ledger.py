"""The hand ledger: typed rows that are derived from the log, and can be checked against it."""

from datetime import datetime

from .models import Entry, HandRecord, HandSeat

HAND_CLOSED = "hand.closed"


def ledger_rows(closing: Entry, position: int) -> tuple[HandRecord, list[HandSeat]]:
    data = closing.data
    record = HandRecord(
        position=position,
        hand=closing.content["hand"],
        table=data["table"],
        game=data["game"],
        status=data["status"],
        started_at=datetime.fromisoformat(data["started"]),
        ended_at=datetime.fromisoformat(closing.content["time"]),
        dealer=data["dealer"],
        pot=data["pot"],
    )
    seats = [
        HandSeat(
            record=record,
            seat=seat["seat"],
            player=seat["player"],
            stack=seat["stack"],
            net=seat["net"],
            hand_class=seat["hand_class"] or "",
        )
        for seat in sorted(data["seats"], key=lambda seat: seat["seat"])
    ]
    return record, seats
