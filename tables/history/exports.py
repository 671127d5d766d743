"""Hands as files. An export is written a page at a time, and holds nothing open in between."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from audit.log import integrity, tree
from audit.log.journal import canonical
from audit.log.kinds import EntryKind
from audit.log.ledger import UNOPENED
from audit.log.results import Tally
from audit.models import HandRecord, Staff
from audit.presenters import checked_hands
from audit.presenters.checked_hands import CheckedHand
from audit.presenters.ledger import checked_row
from audit.presenters.proof import FAILS_ITS_CHECK, what_it_proves
from audit.spreadsheets import BOM, csv_rows
from payouts.currency import amounts_of, as_decimal
from payouts.models import Player

from ..gameplay.hand_log import UNVERIFIED, FinishedHand
from ..models import Table
from ..rules.games import GAMES
from ..rules.notation.writing import LocalTime, Started, write_hand
from . import recheck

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
_NAME_COLUMNS = ("player_name", "game_name", "dealer_name", "dealt_by", "closed_by", "dealers")
_RULING_COLUMNS = ("irregularities_by", "floor", "corrected", "fails_check")
_COLUMNS = (
    *_HAND_COLUMNS,
    *_SEAT_COLUMNS,
    *_PART_COLUMNS,
    "prize_held",
    *_TALLY_COLUMNS,
    *_NAME_COLUMNS,
    *_RULING_COLUMNS,
    "tournament",
)


@dataclass(frozen=True)
class Form:
    """A file format. ``write`` takes a page of hands, and their playable hands by number."""

    media_type: str
    write: Callable[[list[CheckedHand], dict[int, FinishedHand]], bytes]
    heading: bytes = b""


def export(records: QuerySet[HandRecord], form: Form) -> Iterator[bytes]:
    """Yield a file of these hands in pieces. Hands that are not yet sealed are left out."""
    records = records.filter(position__lte=tree.size()).prefetch_related("seats").order_by("pk")
    yield form.heading
    last = 0
    while page := list(records.filter(position__gt=last)[:_PAGE]):
        hands = checked_hands.of_records(page)
        played = {}
        for hand in hands:
            if finished := recheck.play_of(hand):
                played[hand.record.hand] = finished
            elif hand.entries.first(EntryKind.HAND_STARTED) and not hand.faults:
                later = recheck.is_of_a_later_release(hand)
                hand.faults = [] if later else ["Its moves do not replay."]
        yield form.write(hands, played)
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


def _as_csv(page: list[CheckedHand], played: dict[int, FinishedHand]) -> bytes:
    """Write a row for each seat of each hand."""
    names = _table_names(each.record.table for each in page)
    staff = dict(Staff.objects.values_list("pk", "username"))
    dealt_in = {seat.player or 0 for each in page for seat in each.seats}
    players = dict(Player.objects.filter(pk__in=dealt_in).values_list("pk", "name"))
    rows: list[tuple[object, ...]] = []
    for checked in page:
        with amounts_of(checked.record.tournament):
            rows += _rows_of(checked, played.get(checked.record.hand), names, staff, players)
    return csv_rows(rows)


def _rows_of(
    checked: CheckedHand,
    finished: FinishedHand | None,
    names: dict[int, str],
    staff: dict[int, str],
    players: dict[int, str],
) -> Iterator[tuple[object, ...]]:
    """Yield the row of each seat of one hand, given the names of tables, staff and players."""
    record = checked.record
    cards: dict[int, str] = {}
    common = ""
    if finished:
        hand = finished.replayed
        held = (" ".join(player.cards) for player in hand.players)
        cards = dict(zip(hand.terms.seats, held, strict=True))
        common = " / ".join(" ".join(board + hand.bank.cards) for board in hand.boards)
    tally = checked.result.tally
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
        " ".join(checked.irregularities),
        record.timeouts,
    )
    in_words = _cells_in_words(checked, staff)
    for seat in checked.seats:
        parts = checked.result.seats[seat.seat]
        with amounts_of(None):
            awards = as_decimal(parts.awards)
        of_the_play = (seat.stack, seat.wager, parts.net, parts.play)
        of_the_seat = (
            seat.seat,
            seat.player,
            cards.get(seat.seat),
            common,
            seat.hand_class,
            *(None if tally else as_decimal(amount) for amount in of_the_play),
            *(as_decimal(getattr(parts, name)) for name in _PART_COLUMNS[1:-1]),
            awards,
            "yes" if parts.prize_held else "",
            record.tracking,
            *_tally_cells(tally, seat.seat),
            FAILS_ITS_CHECK if checked.faults else what_it_proves(record),
            players.get(seat.player or 0, "Guest"),
        )
        yield (*of_the_hand, *of_the_seat, *in_words, record.tournament)


def _cells_in_words(hand: CheckedHand, staff: dict[int, str]) -> tuple[str, ...]:
    """Return the cells from ``game_name`` on, which are the same for every seat."""

    def name(member: int | None) -> str:
        return staff.get(member or 0, "")

    game = hand.record.game
    made = hand.staff.irregularities
    return (
        GAMES[game].name if game in GAMES else game,
        name(hand.record.dealer),
        name(hand.staff.dealt_by),
        name(hand.staff.closed_by),
        "; ".join(map(name, hand.staff.dealers)),
        "; ".join(f"{each.kind}: {name(each.staff) or 'the service'}" for each in made),
        " ".join(hand.floor),
        "yes" if hand.corrected else "",
        " ".join(hand.faults),
    )


def _tally_cells(tally: Tally | None, seat: int) -> tuple[object, str]:
    """Return what a seat took from a tallied pot, and how the tally has been put right."""
    if tally is None:
        return None, ""
    if tally.struck:
        return None, "struck"
    taken = as_decimal(tally.winners[seat]) if seat in tally.winners else None
    return taken, "restated" if tally.restated else ""


def _as_json_lines(page: list[CheckedHand], played: dict[int, FinishedHand]) -> bytes:
    """Write a line for each hand, with its ledger row, its notation and its log entries."""
    names = _table_names(hand.record.table for hand in page)
    lines = []
    for hand in page:
        finished = played.get(hand.record.hand)
        line = checked_row(hand).model_dump(mode="json")
        line["notation"] = _notation(finished, names) if finished else None
        line["entries"] = [integrity.readable(entry) for entry in hand.entries.logged]
        lines.append(canonical(line) + b"\n")
    return b"".join(lines)


def _as_notation(page: list[CheckedHand], played: dict[int, FinishedHand]) -> bytes:
    """Write each hand under its number, or a comment where it cannot be played."""
    names = _table_names(hand.record.table for hand in page)
    parts = []
    for hand in page:
        number = hand.record.hand
        if hand.faults:
            why = " ".join(" ".join(hand.faults).split())  # On one line, whatever it quotes.
            parts.append(f"# Hand {number} fails its check. {why}\n")
        if number in played:
            parts.append(f"[{number}]\n{_notation(played[number], names)}\n")
        elif not hand.faults:
            parts.append(f"# Hand {number} {_why_not_written(hand.record)}.\n\n")
    return "".join(parts).encode()


def _why_not_written(record: HandRecord) -> str:
    if record.tracking != Table.Tracking.FULL:
        return f"was dealt at a table that tracked only {record.tracking}"
    if record.status == UNVERIFIED:
        return "was recorded by its result alone"
    if UNOPENED in record.irregularities:
        return "was made void with its key lost"
    return "was dealt by a later release"


FORMS = {
    "csv": Form("text/csv", _as_csv, BOM + csv_rows([_COLUMNS])),
    "jsonl": Form("application/jsonl", _as_json_lines),
    "phhs": Form("application/toml", _as_notation),
}
