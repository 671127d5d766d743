"""A hand as its start and its moves tell it to an onlooker: who was dealt which places.

Receipts are made from this and checked against it, so it uses no secret and no database.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..rules.cards import Card, known
from ..rules.dealing_order import Place, Serving, places_of
from ..rules.moves import BANK, BOARD

_SERVINGS = ("deal", "deal_bank", "deal_board", "draw")


class Dealt(NamedTuple):
    """A card that was dealt: from where, to whom, and its face if it was dealt face up."""

    place: Place
    holder: int
    seen: Card


class Shown(NamedTuple):
    """A card that its holder turned face up after it was dealt."""

    holder: int
    card: Card


class PublicHand:
    """The data of a hand's ``hand.started`` entry, and of each ``hand.move`` in order.

    A holder is an index into the hand's players, or ``BANK`` or ``BOARD``.
    """

    def __init__(self, started: Mapping[str, Any], moves: Sequence[Mapping[str, Any]]) -> None:
        self.started = started
        self.moves = moves
        self.seats: list[int] = [seat["seat"] for seat in started["seats"]]
        # The commitments to the pack, and then to each packet.
        self.packets = [started["pack"]]
        self.packets += [packet for move in moves for packet in move.get("packets", ())]

    def servings(self) -> list[Serving]:
        """List the moves that dealt cards."""
        return [
            Serving(move, self._holder(event), len(event["cards"]), event["kind"] == "draw")
            for move, event in self._events()
            if event["kind"] in _SERVINGS
        ]

    def dealt(self) -> list[Dealt]:
        """List every card that was dealt, move by move, at the place that the order gives it."""
        sizes = [packet["size"] for packet in self.packets]
        places = places_of(self.servings(), sizes, burns=self.started["burns"])
        return [
            Dealt(place, self._holder(event), seen)
            for move, event in self._events()
            if event["kind"] in _SERVINGS
            for place, seen in zip(places[move], event["cards"], strict=True)
        ]

    def shown(self) -> list[Shown]:
        """List the cards that were shown or turned up, each once."""
        shown = (
            Shown(self._holder(event), card)
            for _, event in self._events()
            if event["kind"] not in _SERVINGS
            for card in known(event.get("cards", ()))
        )
        return list(dict.fromkeys(shown))

    @property
    def has_passes(self) -> bool:
        return any(event["kind"] == "passed" for _, event in self._events())

    def passes_to(self, taker: int) -> Iterator[int]:
        """Yield the numbers of the moves by which a player was passed cards from the right."""
        chose: dict[int, int] = {}
        for move, event in self._events():
            if event["kind"] == "chose":
                chose[self._holder(event)] = move
            elif event["kind"] == "dead":
                chose.pop(self._holder(event), None)
            elif event["kind"] == "passed":
                givers = sorted(chose)
                if taker in givers and len(givers) > 1:
                    yield chose[givers[givers.index(taker) - 1]]
                chose = {}

    def _events(self) -> Iterator[tuple[int, Mapping[str, Any]]]:
        for move in self.moves:
            for event in move["events"]:
                yield move["move"], event

    def _holder(self, event: Mapping[str, Any]) -> int:
        if "seat" in event:
            return self.seats.index(event["seat"])
        return BANK if event["kind"].endswith("_bank") else BOARD
