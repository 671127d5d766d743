"""Hands as files. An export is written a page at a time, and holds nothing open in between."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from audit.log import entries, results, tree
from audit.log.journal import canonical
from audit.log.results import Tally
from audit.models import HandRecord
from audit.presenters.ledger import ledger_page
from audit.presenters.proof import what_it_proves
from audit.spreadsheets import BOM, csv_rows
from payouts.currency import as_decimal

from ..gameplay.hand_log import UNVERIFIED, FinishedHand, find_all_finished
from ..models import Table
from ..rules.notation.writing import LocalTime, Started, write_hand

_PAGE = 100
_HAND_COLUMNS = (
    "hand",
    "ended_at",
    "gaming_day",
    "table",
    "table_name",
    "game",
    "status",
    "dealer",
    "pot",
    "rake",
    "irregularities",
    "timeouts",
)
_SEAT_COLUMNS = ("seat", "player", "cards", "board_or_bank", "hand_class", "stack", "wager", "net")
_PART_COLUMNS = ("play", "side_bet", "prize", "time_charge", "corrections", "awards")
_TALLY_COLUMNS = ("tracking", "taken", "put_right", "proves")
_COLUMNS = (*_HAND_COLUMNS, *_SEAT_COLUMNS, *_PART_COLUMNS, "prize_held", *_TALLY_COLUMNS)


@dataclass(frozen=True)
class Form:
    """A file format. ``write`` takes a page of records, and their playable hands by number."""

    media_type: str
    write: Callable[[list[HandRecord], dict[int, FinishedHand]], bytes]
    heading: bytes = b""


def export(records: QuerySet[HandRecord], form: Form) -> Iterator[bytes]:
    """Yield a file of these hands in pieces. Hands that are not yet sealed are left out."""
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
    """Write one hand in the hand notation."""
    return _notation(finished, _table_names([finished.closed.data["table"]]))


def _notation(finished: FinishedHand, table_names: dict[int, str]) -> str:
    table = finished.closed.data["table"]
    began = timezone.localtime(datetime.fromisoformat(finished.closed.data["started"]))
    started = Started(
        time=LocalTime(began.hour, began.minute, began.second),
        time_zone=timezone.get_current_timezone_name(),
        day=began.day,
        month=began.month,
        year=began.year,
    )
    return write_hand(
        finished.replayed,
        finished.moves,
        finished.closed.content["hand"],
        table=table_names.get(table, table),
        started=started,
    )


def _table_names(tables: Iterable[int]) -> dict[int, str]:
    return dict(Table.objects.filter(pk__in=set(tables)).values_list("pk", "name"))


def _as_csv(page: list[HandRecord], played: dict[int, FinishedHand]) -> bytes:
    """Write a row for each seat of each hand."""
    names = _table_names(record.table for record in page)
    found = results.of_hands(record.hand for record in page)
    rows = []
    for record in page:
        cards: dict[int, str] = {}
        common = ""
        if finished := played.get(record.hand):
            hand = finished.replayed
            held = (" ".join(player.cards) for player in hand.players)
            cards = dict(zip(hand.terms.seats, held, strict=True))
            common = " / ".join(" ".join(board + hand.bank.cards) for board in hand.boards)
        tally = found[record.hand].tally
        of_the_hand = (
            record.hand,
            timezone.localtime(record.ended_at).isoformat(timespec="seconds"),
            str(record.day),
            record.table,
            names.get(record.table),
            record.game,
            record.status,
            record.dealer,
            None if record.tracking == "seats" else as_decimal((tally or record).pot),
            as_decimal((tally or record).rake),
            " ".join(record.irregularities),
            record.timeouts,
        )
        for seat in record.seats.all():
            parts = found[record.hand].seats[seat.seat]
            of_the_play = (seat.stack, seat.wager, parts.net, parts.play)
            of_the_seat = (
                seat.seat,
                seat.player,
                cards.get(seat.seat),
                common,
                seat.hand_class,
                *(None if tally else as_decimal(amount) for amount in of_the_play),
                *(as_decimal(getattr(parts, name)) for name in _PART_COLUMNS if name != "play"),
                "yes" if parts.prize_held else "",
                record.tracking,
                *_tally_cells(tally, seat.seat),
                what_it_proves(record),
            )
            rows.append(of_the_hand + of_the_seat)
    return csv_rows(rows)


def _tally_cells(tally: Tally | None, seat: int) -> tuple[object, str]:
    """Return what a seat took from a tallied pot, and how the tally has been put right."""
    if tally is None:
        return None, ""
    if tally.struck:
        return None, "struck"
    taken = as_decimal(tally.winners[seat]) if seat in tally.winners else None
    return taken, "restated" if tally.restated else ""


def _as_json_lines(page: list[HandRecord], played: dict[int, FinishedHand]) -> bytes:
    """Write a line for each hand, with its ledger row, its notation and its log entries."""
    names = _table_names(record.table for record in page)
    logged = defaultdict(list)
    for entry in entries.of_hands(record.hand for record in page):
        logged[entry.hand].append(entry.content)
    hands = (
        row.model_dump(mode="json")
        | {"notation": _notation(played[row.hand], names) if row.hand in played else None}
        | {"entries": logged[row.hand]}
        for row in ledger_page(page)
    )
    return b"".join(canonical(hand) + b"\n" for hand in hands)


def _as_notation(page: list[HandRecord], played: dict[int, FinishedHand]) -> bytes:
    """Write each hand under its number, or a comment where it cannot be played."""
    names = _table_names(record.table for record in page)
    return "".join(
        f"[{record.hand}]\n{_notation(played[record.hand], names)}\n"
        if record.hand in played
        else f"# Hand {record.hand} {_why_not_written(record)}.\n\n"
        for record in page
    ).encode()


def _why_not_written(record: HandRecord) -> str:
    if record.tracking != Table.Tracking.FULL:
        return f"was dealt at a table that tracked only {record.tracking}"
    if record.status == UNVERIFIED:
        return "was recorded by its result alone"
    return "was dealt by a later release"


FORMS = {
    "csv": Form("text/csv", _as_csv, BOM + csv_rows([_COLUMNS])),
    "jsonl": Form("application/jsonl", _as_json_lines),
    "phhs": Form("application/toml", _as_notation),
}
