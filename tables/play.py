"""The hand in play, as it is kept between commands: its terms and its moves, encrypted.

Keeping moves, and running them through the engine on each load, leaves the engine's own state free
to change from one release to the next.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from audit import crypto

from .rules import engine
from .rules.croupier import Pack
from .rules.moves import Move
from .rules.notation.lines import format_move, parse_move
from .rules.state import Hand
from .rules.terms import Terms

STATE_VERSION = 1
_LONGEST_LINE = 36
_TERMS = [each.name for each in fields(Terms) if each.name != "decimals"]


@dataclass(slots=True)
class Play:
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

    @property
    def standing(self) -> list[int]:
        return engine.standing(self.moves)

    @property
    def last_was_the_dealers(self) -> bool:
        return any(number in self.by_dealer for number in self.standing[-1:])

    def index_of(self, seat: int) -> int | None:
        seats = self.hand.terms.seats
        return seats.index(seat) if seat in seats else None


def terms_as_data(terms: Terms) -> dict[str, Any]:
    return {name: getattr(terms, name) for name in _TERMS}


def terms_from_data(data: Mapping[str, Any]) -> Terms:
    given: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in data.items()}
    return Terms(**given)


def seal_play(play: Play) -> bytes:
    lines = [format_move(move) for move in play.moves]
    # The last few may be secret choices, which the length of the ciphertext must not give away.
    recent = -len(play.hand.players)
    lines[recent:] = [line.ljust(_LONGEST_LINE) for line in lines[recent:]]
    state = {
        "v": STATE_VERSION,
        "started": play.started,
        "secret": play.secret.hex(),
        "terms": terms_as_data(play.hand.terms),
        "pack": play.pack and [play.pack.stub, play.pack.burns, play.pack.reshuffles],
        "positions": play.positions,
        "debts": play.debts,
        "moves": lines,
        "by_dealer": play.by_dealer,
        "side_bets": list(play.side_bets.items()),
    }
    return crypto.encrypt(json.dumps(state).encode(), f"hand {play.number}")


def open_play(number: int, sealed: bytes) -> Play:
    state = json.loads(crypto.decrypt(sealed, f"hand {number}"))
    moves = [parse_move(line) for line in state["moves"]]
    secret, pack = bytes.fromhex(state["secret"]), state["pack"]
    return Play(
        number=number,
        started=state["started"],
        secret=secret,
        hand=engine.run(terms_from_data(state["terms"]), moves),
        pack=pack and Pack(secret, tuple(pack[0]), tuple(pack[1]), pack[2]),
        positions=state["positions"],
        debts=state["debts"],
        moves=moves,
        by_dealer=state["by_dealer"],
        side_bets=dict(state["side_bets"]),
    )
