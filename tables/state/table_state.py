"""A table with its seats and its hand, loaded to be changed by one command or to be read."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from datetime import datetime
from enum import StrEnum
from typing import Any, TypeVar

from django.db import transaction

from audit.actors import Actor, Role
from audit.db import clock, row_changes, sql
from audit.db.lookups import MAX_ID
from audit.log.journal import Journal, table_chain
from audit.models import SignatureRequest
from audit.problems import NOT_FOUND
from payouts import books
from payouts.currency import money_refusal
from payouts.models import Account, Player, PostingKind

from ..models import Seat, Table
from ..problems import (
    FROZEN,
    IN_TOURNAMENT,
    NO_HAND,
    NOT_YOUR_SEAT,
    NOT_YOUR_TABLE,
    OUT_OF_RANGE,
    WRONG_KIND,
)
from ..rules.game import Game
from ..rules.games import GAMES
from ..rules.rated import rated_game
from .hand_in_play import HandInPlay, decrypt_hand, encrypt_hand
from .steering import Steering, chips_account
from .turns import Turn

T = TypeVar("T")
_TABLE = sql.Columns(Table)
_SEAT = sql.Columns(Seat)
_ACCOUNT = sql.Columns(Account)
_PLAYER = sql.Columns(
    Player,
    without=(
        "pin_hash",
        "wrong_pins",
        "last_wrong_attempt",
        "search_name",
        "bar_reason",
        "erased_at",
    ),
)
# The time is taken outside the query that locks, so that it comes after any wait for the lock.
_TABLE_AND_TIME = f"""
    SELECT *, clock_timestamp()
    FROM (SELECT {_TABLE.selected} FROM tables_table WHERE id = %s {{lock}}) AS found
"""  # noqa: S608
_ONE_TABLE = _TABLE_AND_TIME.format(lock="")
_ONE_TABLE_LOCKED = _TABLE_AND_TIME.format(lock="FOR NO KEY UPDATE")
_ONE_TABLE_IF_FREE = _TABLE_AND_TIME.format(lock="FOR NO KEY UPDATE SKIP LOCKED")
_IS_FREE = "SELECT 1 FROM tables_table WHERE id = %s FOR NO KEY UPDATE SKIP LOCKED"
_VERSION = "SELECT version FROM tables_table WHERE id = %s"
_SEATS = f"""
    SELECT {_SEAT.selected}, account.balance, {_PLAYER.selected} FROM tables_seat
    JOIN payouts_account account ON account.name = account_id
    LEFT JOIN payouts_player ON payouts_player.id = player_id
    WHERE table_id = %s ORDER BY number
"""  # noqa: S608


class TableBusy(Exception):
    """Something else has the table locked, and the caller chose not to wait."""

    def __init__(self, table_id: int) -> None:
        self.table_id = table_id


class Phase(StrEnum):
    """The stages that a table goes through for each hand, in order."""

    BETWEEN_HANDS = "between_hands"
    CHOOSING_GAME = "choosing_game"  # At a dealer's-choice table, by the player on the button.
    TAKING_ANTES = "taking_antes"  # An electronic banked table's betting window.
    ASKING = "asking"  # For players' consent: to a bomb pot or, in a hand, to a chop or two boards.
    PLAYING = "playing"
    AWAITING_PAYMENT = "awaiting_payment"  # Until a live dealer confirms it.


class TableState:
    """A table as loaded for one actor, with its seats, turns, hand in play and journal.

    The services change the objects here, and ``save`` writes whatever changed.
    """

    def __init__(self, table: Table, actor: Actor, now: datetime | None = None) -> None:
        self.table = table
        self.actor = actor
        self.now = now or clock.estimate()  # By the database's clock.
        self.journal = Journal(table_chain(table.pk), actor)
        self.journal.place = lambda: _place(table)
        self.seats = _load_seats(table)
        self.turns = [Turn.from_stored(turn) for turn in table.turns]
        self.in_play: HandInPlay | None = None
        if table.hand and table.hand_state:
            self.in_play = decrypt_hand(table.hand, bytes(table.hand_state), table.pk)
        self.remembered: dict[object, Any] = {}  # What has been looked up, until money moves.
        # Parts of a view that are alike for all viewers. Only ``seen_by`` starts to keep them.
        self.shared: dict[object, Any] | None = None
        self.held: list[SignatureRequest] = []  # For the chips that this command has held.
        self._note_stored()

    @property
    def game(self) -> Game:
        table = self.table
        return rated_game(table.game) if table.is_rated else GAMES[table.game]

    @property
    def steering(self) -> Steering | None:
        """What the table's tournament wants of it. A cash game has none."""
        return Steering(**self.table.steering) if self.table.steering else None

    @steering.setter
    def steering(self, steering: Steering) -> None:
        self.table.steering = steering.as_stored()

    @property
    def antes_to_play(self) -> int:
        """At a banked table, how many antes a seat needs to be dealt in."""
        return self.game.the_bank.antes_to_play(self.table.house)

    @property
    def keeps_stacks(self) -> bool:
        """Whether a seat's account is its true stack. If not, chips come and go uncounted."""
        if not self.table.is_live:
            return True
        return self.table.tracking == Table.Tracking.FULL and not self.game.banked

    @property
    def chip(self) -> int:
        """The smallest chip of the game that is being played."""
        chip: int = self.table.house.get("chip") or 1
        return chip

    def require_whole_chips(self, what: str, amount: int) -> None:
        """Refuse an amount that is not a multiple of the smallest chip."""
        if amount % self.chip:
            reason = f"{what} must be a multiple of the smallest chip, {{chip}}, not {{given}}."
            raise money_refusal(OUT_OF_RANGE, reason, chip=self.chip, given=amount)

    @property
    def phase(self) -> Phase:
        """What the table is doing now. A floor call freezes a phase, and does not end it."""
        if self.table.question:
            return Phase.ASKING
        if self.in_play:
            return Phase.AWAITING_PAYMENT if self.in_play.hand.result else Phase.PLAYING
        if self.table.taking_antes:
            return Phase.TAKING_ANTES
        return Phase.CHOOSING_GAME if self.table.chooser else Phase.BETWEEN_HANDS

    @property
    def is_own_dealer(self) -> bool:
        """Whether the actor is the dealer who is signed on here. A table may have none."""
        dealer = self.table.dealer_id
        return self.actor.role == Role.DEALER and dealer is not None and dealer == self.actor.staff

    def seen_by(self, actor: Actor) -> "TableState":
        """Return this state as another viewer has it, without reloading. It is for reading only."""
        if self.shared is None:
            self.shared = {}
        other = copy(self)
        other.actor = actor
        return other

    def for_all_viewers(self, part: object, build: Callable[[], T]) -> T:
        """Return a public part of the view, building it once however many look at this state."""
        if self.shared is None:
            return build()
        if part not in self.shared:
            self.shared[part] = build()
        built: T = self.shared[part]
        return built

    def act_as(self, actor: Actor) -> None:
        """Make the rest of the command this actor's, in its checks and in the log."""
        self.actor = self.journal.actor = actor

    @contextmanager
    def acting_as(self, actor: Actor) -> Iterator[None]:
        """Make just one block of the command this actor's."""
        before = self.actor
        self.act_as(actor)
        try:
            yield
        finally:
            self.act_as(before)

    def next_serial(self) -> str:
        """Return a new id for a turn or a sitting, unique across tables."""
        self.table.serial += 1
        return f"{self.table.pk}-{self.table.serial}"

    def seat(self, number: int) -> Seat:
        """Return an occupied seat, or refuse if it is empty."""
        if number not in self.seats:
            raise NOT_FOUND(f"Nobody is in seat {number}.")
        return self.seats[number]

    def seat_of(self, player: int | None) -> Seat | None:
        """Return a player's seat at this table, if they have one."""
        if not player:
            return None
        return next((seat for seat in self.seats.values() if seat.player_id == player), None)

    @property
    def own_seat(self) -> Seat | None:
        """The seat that the actor's kiosk may see and play: its player's, if vouched for."""
        seat = self.seat_of(self.actor.player)
        return seat if seat and seat.vouched else None

    def in_hand(self, seat: Seat) -> bool:
        """Return whether the seat was dealt into the hand in play."""
        return self.in_play is not None and seat.number in self.in_play.hand.terms.seats

    def hand_in_play(self, number: int) -> HandInPlay:
        """Return the hand in play, or refuse unless it has this number."""
        if self.in_play is None or self.in_play.number != number:
            raise NO_HAND(f"Hand {number} is not in play here.")
        return self.in_play

    def account(self, kind: books.Kind) -> str:
        """Return the name of this table's account of a kind."""
        if kind == books.Kind.VARIANCE and self.table.tournament:
            return chips_account(self.table.tournament, self.table.pk)
        return books.account_name(kind, self.table.pk)

    def post(self, kind: PostingKind, legs: Mapping[str, int], **details: Any) -> None:
        """Post to the books, and bring the loaded seats' balances up to date."""
        balances = books.post(self.journal, kind, legs, **details)
        self.remembered = {}
        for seat in self.seats.values():
            seat.account.balance = balances.get(seat.account_id, seat.account.balance)

    def require_kind(self, kind: Table.Kind, what: str) -> None:
        """Refuse at the other kind of table. ``what`` names the command in the refusal."""
        if self.table.kind != kind:
            raise WRONG_KIND(f"{what} is for {kind} tables, and this one is {self.table.kind}.")

    def require_cash_game(self, what: str) -> None:
        require_cash_game(self.table, what)

    def require_dealer(self, what: str) -> None:
        """Refuse unless the table is live and the actor is its dealer."""
        self.require_kind(Table.Kind.LIVE, what)
        if not self.is_own_dealer:
            raise NOT_YOUR_TABLE(f"{what} is for the dealer who is signed on at this table.")

    def require_in_charge(self, what: str) -> None:
        """Refuse unless the actor is a supervisor, or the table's own dealer."""
        if self.actor.role != Role.SUPERVISOR and not self.is_own_dealer:
            raise NOT_YOUR_TABLE(f"{what} is for a supervisor, or this table's own dealer.")

    def controlled_seat(self, number: int, what: str) -> Seat:
        """Return a seat, or refuse unless the actor is its player or is in charge of the table."""
        if self.actor.role != Role.PLAYER:
            self.require_in_charge(what)
        else:
            own = self.own_seat
            if own is None or own.number != number:
                raise NOT_YOUR_SEAT(f"Seat {number} is not yours.")
        return self.seat(number)

    def require_running(self) -> None:
        """Refuse while the table is frozen by a floor call."""
        if self.table.floor_call:
            raise FROZEN("The floor has been called. Play goes on when a supervisor resumes it.")

    def save(self) -> None:
        """Write the journal's entries, and whatever changed in the table and its seats."""
        table = self.table
        table.turns = [turn.as_stored() for turn in self.turns]
        table.hand = self.in_play.number if self.in_play else None
        table.hand_state = encrypt_hand(self.in_play, table.pk) if self.in_play else None
        table.version += 1
        head = (table.last_entry, bytes(table.last_hash))
        new_head, writes = self.journal.drain(head)
        table.last_entry, table.last_hash = new_head
        rows: list[tuple[sql.Columns[Any], Table | Seat, Sequence[Any]]] = [
            (_TABLE, table, self._stored_table),
            *((_SEAT, seat, self._stored_seats[seat.id]) for seat in self.seats.values()),
        ]
        to_log = []
        for columns, row, stored in rows:
            if changed := columns.changed(row, stored):
                writes += columns.writes(row, changed)
                if row_changes.any_logged(columns.table, changed):
                    before = columns.by_name(stored)
                    to_log += row_changes.between(columns.table, row.pk, before, changed)
        sql.write(writes + row_changes.queue(to_log))
        self._note_stored()

    def include_seat(self, seat: Seat) -> None:
        """Add a seat whose row has just been created."""
        self.seats = dict(sorted((self.seats | {seat.number: seat}).items()))
        self._stored_seats[seat.id] = _SEAT.values(seat)

    def _note_stored(self) -> None:
        """Remember what the database holds, so that ``save`` writes only the changes."""
        self._stored_table = _TABLE.values(self.table)
        self._stored_seats = {seat.id: _SEAT.values(seat) for seat in self.seats.values()}


def require_cash_game(table: Table, what: str) -> None:
    """Refuse at a tournament's table, where no money changes hands. ``what`` names the command."""
    if table.tournament:
        raise IN_TOURNAMENT(f"{what} is for a cash game, and {table.name} is a tournament's table.")


def lock_table(table_id: int, actor: Actor) -> TableState:
    """Lock a table and load it for one command.

    Call it first in a transaction, and ``advance`` last, as ``gameplay.advance.at_table`` does.
    """
    return _state_of(_row(_ONE_TABLE_LOCKED, table_id), actor)


def lock_table_if_free(table_id: int, actor: Actor) -> TableState:
    """Do as ``lock_table`` does, but raise ``TableBusy`` in place of waiting."""
    rows = sql.run(_ONE_TABLE_IF_FREE, [min(table_id, MAX_ID)])
    if not rows:
        raise TableBusy(find_table(table_id).pk)
    return _state_of(rows[0], actor)


def is_locked(table_id: int) -> bool:
    """Say whether something has a table locked. Call it outside a transaction."""
    return not sql.run(_IS_FREE, [table_id])


def read_table(table_id: int, actor: Actor) -> TableState:
    """Load a table for reading, without a lock.

    Call it in a ``snapshot``, so that the seats and the hand are of one moment.
    """
    return _state_of(_row(_ONE_TABLE, table_id), actor)


def find_table(table_id: int, *, lock: bool = False) -> Table:
    """Return a table's row, locked if asked, or refuse if there is none."""
    return _TABLE.load(_row(_ONE_TABLE_LOCKED if lock else _ONE_TABLE, table_id)[:-1])


def _row(statement: str, table_id: int) -> Sequence[Any]:
    """Return a table's columns followed by the database's time, or refuse if there is none."""
    rows: list[Sequence[Any]] = sql.run(statement, [min(table_id, MAX_ID)])
    if not rows:
        raise NOT_FOUND(f"There is no table {table_id}.")
    return rows[0]


def _state_of(row: Sequence[Any], actor: Actor) -> TableState:
    *columns, now = row
    return TableState(_TABLE.load(columns), actor, clock.reading(now))


def version_of(table_id: int) -> int | None:
    """Return a table's version without loading the table, for kiosks that poll."""
    rows = sql.run(_VERSION, [min(table_id, MAX_ID)])
    return rows[0][0] if rows else None


@contextmanager
def snapshot() -> Iterator[None]:
    """Open a read-only transaction in which every query sees the same moment."""
    with transaction.atomic(durable=True):
        sql.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


def _place(table: Table) -> dict[str, Any]:
    """Return where, and under which dealer and shift, the table's postings are made."""
    return {"table": table.pk, "game": table.game, "dealer": table.dealer_id, "shift": table.shift}


def _load_seats(table: Table) -> dict[int, Seat]:
    """Load a table's seats by number, with their balances and players, in one query."""
    seats = {}
    kind = books.Kind.STACK if table.tournament else books.Kind.SEAT
    for row in sql.run(_SEATS, [table.pk]):
        seat = _SEAT.load(row[: len(_SEAT.names)])
        balance, *player = row[len(_SEAT.names) :]
        related = seat._state.fields_cache
        related["account"] = _ACCOUNT.load((seat.account_id, kind, balance))
        related["player"] = _PLAYER.load(player) if seat.player_id else None
        seats[seat.number] = seat
    return seats
