"""The hand in play, as it is kept between commands: its terms and its moves, encrypted.

Keeping moves, and running them through the engine on each load, leaves the engine's own state free
to change from one release to the next.
"""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from audit import crypto

from .rules import engine
from .rules.cards import Cards
from .rules.moves import Move
from .rules.notation.lines import format_move, parse_move
from .rules.state import Hand
from .rules.terms import Terms

STATE_VERSION = 1


@dataclass(slots=True)
class Play:
    number: int
    started: str
    secret: bytes
    hand: Hand
    # The cards not yet dealt. A live table has none: its pack is in the dealer's hands.
    stub: Cards | None
    # What the table keeps if the hand settles: the button and blinds, and each seat's debts.
    positions: dict[str, Any]
    debts: list[tuple[int, bool, bool]]
    moves: list[Move] = field(default_factory=list)

    def index_of(self, seat: int) -> int | None:
        seats = self.hand.terms.seats
        return seats.index(seat) if seat in seats else None


def terms_as_data(terms: Terms) -> dict[str, Any]:
    data = asdict(terms)
    del data["decimals"]
    return data


def terms_from_data(data: Mapping[str, Any]) -> Terms:
    fields: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in data.items()}
    return Terms(**fields)


def seal_play(play: Play) -> bytes:
    state = {
        "v": STATE_VERSION,
        "started": play.started,
        "secret": play.secret.hex(),
        "terms": terms_as_data(play.hand.terms),
        "stub": play.stub,
        "positions": play.positions,
        "debts": play.debts,
        "moves": [format_move(move) for move in play.moves],
    }
    return crypto.encrypt(json.dumps(state).encode(), f"hand {play.number}")


def open_play(number: int, sealed: bytes) -> Play:
    state = json.loads(crypto.decrypt(sealed, f"hand {number}"))
    moves = [parse_move(line) for line in state["moves"]]
    return Play(
        number=number,
        started=state["started"],
        secret=bytes.fromhex(state["secret"]),
        hand=engine.run(terms_from_data(state["terms"]), moves),
        stub=None if state["stub"] is None else tuple(state["stub"]),
        positions=state["positions"],
        debts=state["debts"],
        moves=moves,
    )
