"""From which place in the pack each card is dealt, worked out from what the whole table saw.

``croupier.py`` deals by this order, and a player's receipt is held to it. ``docs/record.md``
specifies it, and ``kiosk/dealing-order.js`` follows it too.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .game import Game
from .moves import BANK, BOARD
from .steps.dealing import Deal


class Place(NamedTuple):
    """Where a card lay. Packet 0 is the pack, later ones were reshuffled, and 0 is the top."""

    packet: int
    depth: int


class Serving(NamedTuple):
    """One move that deals cards: its number, whom they go to, and how many they are."""

    move: int
    holder: int
    cards: int
    is_draw: bool


class OutOfCards(Exception):
    """More cards were dealt than the pack and its packets hold."""


def burns_cards(game: Game) -> bool:
    """Return whether the game burns a card before each round of dealing but the first."""
    return any(step.burn for step in game.steps if isinstance(step, Deal))


def places_of(
    servings: Sequence[Serving], sizes: Sequence[int], *, burns: bool
) -> dict[int, list[Place]]:
    """Return the places of each serving's cards, by the number of its move.

    ``sizes`` are those of the pack, and then of each packet that was reshuffled.
    """
    stub = _Stub(sizes)
    places: dict[int, list[Place]] = {}
    for number, dealt in enumerate(rounds_of(servings)):
        serve = _serve_draws if dealt[0].is_draw else _deal
        places |= serve(stub, dealt, burn=burns and number > 0)
    return places


def rounds_of(servings: Sequence[Serving]) -> Iterator[list[Serving]]:
    """Group the servings into rounds, each of which goes once round the table or to the board."""
    dealt: list[Serving] = []
    for serving in servings:
        if dealt and not _follows(dealt[-1], serving):
            yield dealt
            dealt = []
        dealt.append(serving)
    if dealt:
        yield dealt


def _follows(last: Serving, serving: Serving) -> bool:
    """Return whether a serving is the very next move, to someone further round the table."""
    if serving.move != last.move + 1 or last.holder in (BANK, BOARD):
        return False
    return serving.holder == BANK or serving.holder > last.holder


class _Stub:
    """The places that are still to be dealt from."""

    def __init__(self, sizes: Sequence[int]) -> None:
        self._sizes = sizes
        self._packet = 0
        self._depth = 0

    @property
    def left(self) -> int:
        return self._sizes[self._packet] - self._depth

    def take(self) -> Place:
        if self.left < 1:
            raise OutOfCards
        self._depth += 1
        return Place(self._packet, self._depth - 1)

    def start_next_packet(self) -> None:
        if self._packet + 1 == len(self._sizes):
            raise OutOfCards
        self._packet += 1
        self._depth = 0


def _deal(stub: _Stub, dealt: list[Serving], *, burn: bool) -> dict[int, list[Place]]:
    """Give one card at a time to each in turn. A stub that is too short is reshuffled first."""
    needed = sum(serving.cards for serving in dealt)
    if burn:
        needed += 1
    if needed > stub.left:
        stub.start_next_packet()
    elif burn:
        stub.take()
    places: dict[int, list[Place]] = {serving.move: [] for serving in dealt}
    for circuit in range(max(serving.cards for serving in dealt)):
        for serving in dealt:
            if circuit < serving.cards:
                places[serving.move].append(stub.take())
    return places


def _serve_draws(stub: _Stub, dealt: list[Serving], *, burn: bool) -> dict[int, list[Place]]:
    """Give each drawer all of their cards together. The last card is reshuffled, and not dealt."""
    if burn and stub.left > 1:
        stub.take()
    places = {}
    for serving in dealt:
        drawn = [stub.take() for _ in range(min(serving.cards, stub.left - 1))]
        if short := serving.cards - len(drawn):
            stub.start_next_packet()
            drawn += [stub.take() for _ in range(short)]
        places[serving.move] = drawn
    return places
