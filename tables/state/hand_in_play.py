"""The hand in play, as it is kept between commands: its terms and its moves, encrypted.

Keeping moves, and running them through the engine on each load, leaves the engine's own state free
to change from one release to the next. A process that has seen a hand runs only the moves since.
"""

import threading
from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any, NamedTuple

import orjson

from audit import crypto

from ..problems import by_the_rules
from ..rules import engine
from ..rules.croupier import Pack
from ..rules.moves import Move, Verb
from ..rules.notation.lines import format_move, parse_move
from ..rules.promotions.terms import Drop
from ..rules.shuffle import SHUFFLE_VERSION
from ..rules.state import Hand
from ..rules.terms import Terms
from ..rules.versions import require_known

STATE_VERSION = 3
_LONGEST_LINE = 36
_MOST_RUNS = 2000
_NOT_IN_EVERY_HAND = ("decimals", "old_lines", "promotional_drop")
_TERMS = [each.name for each in fields(Terms) if each.name not in _NOT_IN_EVERY_HAND]


@dataclass(slots=True)
class HandInPlay:
    """A hand that has been started and not yet paid, with its moves so far."""

    number: int
    started: str
    secret: bytes
    hand: Hand
    # A live table has none: its pack is in the dealer's hands.
    pack: Pack | None
    # What the table keeps if the hand settles: the button and blinds, and each seat's debts.
    positions: dict[str, Any]
    debts: list[tuple[int, bool, bool]]
    moves: list[Move] = field(default_factory=list)
    by_dealer: list[int] = field(default_factory=list)  # The numbers of the dealer's own entries.
    side_bets: dict[int, int] = field(default_factory=dict)  # By seat.
    _lines: list[str] = field(default_factory=list)
    asked: list[str] = field(default_factory=list)  # Each question is put only once in a hand.
    # The numbers of the moves that the dealer entered with the same tap as the move before.
    joined: list[int] = field(default_factory=list)
    mid_entry: bool = False  # The dealer's next move joins the last. It lasts for one command.
    shuffle: int = 1  # The version of the shuffle that made ``pack``.

    @property
    def lines(self) -> list[str]:
        """The moves, in the hand notation. Moves are only ever added."""
        self._lines += map(format_move, self.moves[len(self._lines) :])
        return self._lines.copy()

    @property
    def standing(self) -> list[int]:
        """The numbers of the moves that have not been undone."""
        return engine.standing(self.moves)

    @property
    def last_was_the_dealers(self) -> bool:
        """Whether the dealer entered the last move that stands."""
        return any(number in self.by_dealer for number in self.standing[-1:])

    def index_of(self, seat: int) -> int | None:
        """Return a seat's index among the hand's players, or ``None`` if it was not dealt in."""
        seats = self.hand.terms.seats
        return seats.index(seat) if seat in seats else None


def terms_as_data(terms: Terms) -> dict[str, Any]:
    """Return a hand's terms as they are stored and logged."""
    data = {name: getattr(terms, name) for name in _TERMS}
    if terms.promotional_drop:
        data["promotional_drop"] = asdict(terms.promotional_drop)
    return data


def terms_from_data(data: Mapping[str, Any]) -> Terms:
    """Rebuild a hand's terms from what was stored or logged."""
    given: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in data.items()
    }
    given.setdefault("rules", 1)  # The first release wrote no version among the terms.
    if "promotional_drop" in given:
        given["promotional_drop"] = Drop(**given["promotional_drop"])
    return Terms(**given)


class _Run(NamedTuple):
    """A hand's moves, and the state that the engine reached by playing them."""

    secret: bytes
    lines: list[str]
    moves: list[Move]
    hand: Hand


# What each table's hand had come to when this process last saw it. A table's new hand takes the
# place of its last, so hands that are over crowd out none that are in play.
_runs = OrderedDict[int | None, _Run]()
_runs_lock = threading.Lock()


def encrypt_hand(in_play: HandInPlay, table_id: int | None = None) -> bytes:
    """Encrypt the hand for the table's row, and cache its state for the next load."""
    _cache_run(table_id, _Run(in_play.secret, in_play.lines, in_play.moves.copy(), in_play.hand))
    lines = in_play.lines
    # The last few may be secret choices, which the length of the ciphertext must not give away.
    recent = -len(in_play.hand.players)
    lines[recent:] = [line.ljust(_LONGEST_LINE) for line in lines[recent:]]
    stored = {
        "v": STATE_VERSION,
        "started": in_play.started,
        "secret": in_play.secret.hex(),
        "terms": terms_as_data(in_play.hand.terms),
        "pack": in_play.pack and [in_play.pack.stub, in_play.pack.burns, in_play.pack.reshuffles],
        "shuffle": in_play.shuffle,
        "seed": in_play.pack and in_play.pack.secret.hex(),
        "packets": in_play.pack and in_play.pack.packets,
        "positions": in_play.positions,
        "debts": in_play.debts,
        "moves": lines,
        "by_dealer": in_play.by_dealer,
        "side_bets": list(in_play.side_bets.items()),
        "asked": in_play.asked,
        "joined": in_play.joined,
    }
    return crypto.encrypt(orjson.dumps(stored), f"hand {in_play.number}")


def decrypt_hand(number: int, sealed: bytes, table_id: int | None = None) -> HandInPlay:
    """Rebuild the hand from the table's row. Refuse one that a later release stored."""
    stored = orjson.loads(crypto.decrypt(sealed, f"hand {number}"))
    with by_the_rules():
        require_known(stored["v"], "stored state", STATE_VERSION)
        require_known(stored["terms"].get("rules", 1))
        require_known(stored.get("shuffle", 1), "shuffle", SHUFFLE_VERSION)
    secret = bytes.fromhex(stored["secret"])
    pack = None
    if stored["pack"]:
        stub, burns, reshuffles = stored["pack"]
        seed = bytes.fromhex(stored.get("seed", stored["secret"]))
        packets = tuple(map(tuple, stored.get("packets", ())))
        pack = Pack(seed, tuple(stub), tuple(burns), reshuffles, packets)
    run = _replay(table_id, secret, stored["terms"], list(map(str.rstrip, stored["moves"])))
    return HandInPlay(
        number=number,
        started=stored["started"],
        secret=secret,
        hand=run.hand,
        pack=pack,
        positions=stored["positions"],
        debts=stored["debts"],
        moves=run.moves.copy(),
        by_dealer=stored["by_dealer"],
        side_bets=dict(stored["side_bets"]),
        _lines=run.lines.copy(),
        asked=stored.get("asked", []),
        joined=stored.get("joined", []),
        shuffle=stored.get("shuffle", 1),
    )


def _replay(
    table_id: int | None, secret: bytes, terms: Mapping[str, Any], lines: list[str]
) -> _Run:
    """Play the stored lines, starting from the cached state where possible.

    The stored lines decide. What was seen last may be older, or may have been rolled back.
    """
    seen = _runs.get(table_id)
    if seen and seen.secret != secret:
        seen = None
    if seen and seen.lines == lines:
        return seen
    run = seen and _continued(seen, lines)
    if run is None:
        moves = [parse_move(line) for line in lines]
        run = _Run(secret, lines, moves, engine.run(terms_from_data(terms), moves))
    _cache_run(table_id, run)
    return run


def _continued(seen: _Run, lines: list[str]) -> _Run | None:
    """Play the moves made since ``seen``. Return ``None`` if the hand must be replayed whole."""
    since = [parse_move(line) for line in lines[len(seen.lines) :]]
    if lines[: len(seen.lines)] != seen.lines or any(move.verb == Verb.UNDO for move in since):
        return None
    hand = seen.hand.copy()
    for move in since:
        engine.play(hand, move)
    return _Run(seen.secret, lines, seen.moves + since, hand)


def _cache_run(table_id: int | None, run: _Run) -> None:
    """Cache a run, dropping the oldest if the cache is full."""
    with _runs_lock:
        _runs[table_id] = run
        _runs.move_to_end(table_id)
        if len(_runs) > _MOST_RUNS:
            _runs.popitem(last=False)
