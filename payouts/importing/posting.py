"""Creating a file's players and their opening balances, in bulk.

Each gets what ``payouts.players.register`` gives, but for a PIN.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection
from django.db.models import Model

from audit import days
from audit.db import sql
from audit.log.journal import Journal, timestamp
from audit.log.kinds import EntryKind

from .. import books, players
from ..identity.details import FIELDS
from ..models import Account, Player, PlayerDetails, PlayerMark, PostingKind, fold
from .duplicates import Person
from .rows import Row

# The database sums a posting once for each of its legs, so a long one costs its length squared.
_BALANCES_A_POSTING = 25
_NEW_IDS = """
    SELECT nextval((SELECT pg_get_serial_sequence('payouts_player', 'id')::regclass))
    FROM generate_series(1, %s) ORDER BY 1
"""


def create_players(setup: Journal, cage: Journal, people: Sequence[Person], source: int) -> None:
    """Create the players of import number ``source``. The set-up chain must be locked already.

    The cage's entries are left in their journal, so that its chain is locked only for a moment.
    """
    ids = [number for (number,) in sql.run(_NEW_IDS, [len(people)])]
    rows = {number: person.row for number, person in zip(ids, people, strict=True)}
    _add_players(rows)
    marks = (
        (number, mark)
        for number, person in zip(ids, people, strict=True)
        for mark in person.marks_to_keep()
    )
    _copy(PlayerMark, ["player_id", "mark"], marks)
    Player.objects.filter(pk__in=ids).log_as_added()
    PlayerDetails.objects.filter(player__in=ids).log_as_added()
    PlayerMark.objects.filter(player__in=ids).log_as_added()
    for number, row in rows.items():
        setup.write(EntryKind.PLAYER_REGISTERED, {"player": number})
        if row.excluded_until:
            until = timestamp(days.end_of(row.excluded_until))
            cage.write(EntryKind.PLAYER_EXCLUDED, {"player": number, "until": until})
    setup.flush()
    with connection.cursor() as cursor:
        # The triggers may have plans from when these tables were small, to scan them for each row.
        cursor.execute("SET LOCAL enable_seqscan = off; DISCARD PLANS")
        _post_balances(cage, rows, source)
        # Make the deferred checks now. At the commit, the cage would be waiting for them.
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED")
        cursor.execute("SET LOCAL enable_seqscan TO DEFAULT; DISCARD PLANS")


def _add_players(rows: dict[int, Row]) -> None:
    """Add the players by their ids, each with their details and an empty account."""
    new_cards = _free_cards(list(rows.values()))
    _copy(
        Player,
        ["id", "name", "search_name", "card", "excluded_until"],
        (
            (
                number,
                row.name,
                fold(row.name),
                row.card or new_cards.pop(),
                days.end_of(row.excluded_until) if row.excluded_until else None,
            )
            for number, row in rows.items()
        ),
    )
    details = (
        (number, *(getattr(row.details, name) for name in FIELDS)) for number, row in rows.items()
    )
    _copy(PlayerDetails, ["player_id", *FIELDS], details)
    accounts = ((players.account_of(number), books.Kind.PLAYER.value) for number in rows)
    _copy(Account, ["name", "kind"], accounts)


def _free_cards(rows: Sequence[Row]) -> set[str]:
    """Make up a card number for each row that has none."""
    needed = sum(not row.card for row in rows)
    if not needed:
        return set()
    taken = {row.card for row in rows}.union(Player.objects.values_list("card", flat=True))
    cards: set[str] = set()
    while len(cards) < needed:
        if (card := players.new_card_number()) not in taken:
            cards.add(card)
    return cards


def _post_balances(cage: Journal, rows: dict[int, Row], source: int) -> None:
    """Post the balances against an account of the import's own, which nobody else waits for."""
    books.open_accounts([books.Kind.IMPORTED], source)
    other_side = books.account_name(books.Kind.IMPORTED, source)
    owed = [
        (players.account_of(number), row.balance) for number, row in rows.items() if row.balance
    ]
    for start in range(0, len(owed), _BALANCES_A_POSTING):
        legs = dict(owed[start : start + _BALANCES_A_POSTING])
        legs[other_side] = -sum(legs.values())
        books.post(cage, PostingKind.OPENING_BALANCE, legs, player_import=source)


def _copy(model: type[Model], columns: list[str], rows: Iterable[tuple[Any, ...]]) -> None:
    """Add rows by ``COPY``, several times faster than ``bulk_create``. The rest take defaults."""
    rest = {
        field.column: field.get_default()
        for field in model._meta.concrete_fields
        if field.column not in columns and not (field.primary_key or field.has_db_default())
    }
    defaults = tuple(rest.values())
    listed = ", ".join(f'"{column}"' for column in [*columns, *rest])
    with (
        connection.wrap_database_errors,
        connection.cursor() as cursor,
        cursor.copy(f"COPY {model._meta.db_table} ({listed}) FROM STDIN") as copy,
    ):
        for row in rows:
            copy.write_row(row + defaults)
