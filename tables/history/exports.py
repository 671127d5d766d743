"""Hands as files. An export is written a page at a time, and holds nothing open in between."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from audit.log import entries, tree
from audit.log.journal import canonical
from audit.models import HandRecord
from audit.presenters.ledger import ledger_row
from audit.spreadsheets import BOM, csv_rows
from payouts.currency import as_decimal

from ..gameplay.hand_log import UNVERIFIED, FinishedHand, find_all_finished
from ..models import Table
from ..rules.notation.writing import write_hand

_PAGE = 100
_COLUMNS = (
    *("hand", "ended_at", "gaming_day", "table", "table_name", "game", "status", "dealer", "pot"),
    *("rake", "irregularities", "timeouts", "seat", "player", "cards", "board_or_bank"),
    *("hand_class", "stack", "wager", "net"),
)


@dataclass(frozen=True)
class Form:
    media_type: str
    write: Callable[[list[HandRecord], dict[int, FinishedHand]], bytes]
    heading: bytes = b""


def export(records: QuerySet[HandRecord], form: Form) -> Iterator[bytes]:
    records = records.filter(position__lte=tree.size()).prefetch_related("seats").order_by("pk")
    yield form.heading
    last = 0
    while page := list(records.filter(position__gt=last)[:_PAGE]):
        finished = find_all_finished(record.hand for record in page)
        yield form.write(
            page, {number: hand for number, hand in finished.items() if hand.is_playable}
        )
        last = page[-1].position


def notation(finished: FinishedHand) -> str:
    return write_hand(finished.replayed, finished.moves, finished.closed.content["hand"])


def _as_csv(page: list[HandRecord], played: dict[int, FinishedHand]) -> bytes:
    names = dict(Table.objects.filter(pk__in={r.table for r in page}).values_list("pk", "name"))
    rows = []
    for record in page:
        cards, common = dict[int, str](), ""
        if finished := played.get(record.hand):
            hand = finished.replayed
            held = (" ".join(player.cards) for player in hand.players)
            cards = dict(zip(hand.terms.seats, held, strict=True))
            common = " ".join(hand.board.cards + hand.bank.cards)
        of_the_hand = (
            *(record.hand, timezone.localtime(record.ended_at).isoformat(timespec="seconds")),
            *(str(record.day), record.table, names.get(record.table), record.game, record.status),
            *(record.dealer, as_decimal(record.pot), as_decimal(record.rake)),
            *(" ".join(record.irregularities), record.timeouts),
        )
        rows += [
            (
                *(*of_the_hand, seat.seat, seat.player, cards.get(seat.seat), common),
                *(seat.hand_class, *map(as_decimal, (seat.stack, seat.wager, seat.net))),
            )
            for seat in record.seats.all()
        ]
    return csv_rows(rows)


def _as_json_lines(page: list[HandRecord], played: dict[int, FinishedHand]) -> bytes:
    logged = defaultdict(list)
    for entry in entries.of_hands(record.hand for record in page):
        logged[entry.hand].append(entry.content)
    hands = (
        ledger_row(record, record.seats.all()).model_dump(mode="json")
        | {"notation": notation(played[record.hand]) if record.hand in played else None}
        | {"entries": logged[record.hand]}
        for record in page
    )
    return b"".join(canonical(hand) + b"\n" for hand in hands)


def _as_notation(page: list[HandRecord], played: dict[int, FinishedHand]) -> bytes:
    return "".join(
        f"[{record.hand}]\n{notation(played[record.hand])}\n"
        if record.hand in played
        else f"# Hand {record.hand} {_why_not_written(record)}.\n\n"
        for record in page
    ).encode()


def _why_not_written(record: HandRecord) -> str:
    if record.status == UNVERIFIED:
        return "was recorded by its result alone"
    return "was dealt by a later release"


FORMS = {
    "csv": Form("text/csv", _as_csv, BOM + csv_rows([_COLUMNS])),
    "jsonl": Form("application/jsonl", _as_json_lines),
    "phhs": Form("application/toml", _as_notation),
}
