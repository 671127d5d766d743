"""Which games can have their deals counted, and by which method. NumPy is loaded only to count."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..game import Game
from ..games.caribbean import CARIBBEAN
from ..steps.banked import CallOrSurrender, FaceTheBank, Wager
from ..steps.dealing import Deal

if TYPE_CHECKING:
    from .counting import Counts

_MOST_CARDS = 3  # In a hand that is small enough for every one to be ranked.


def can_count(game: Game) -> bool:
    """Return whether a game has exact odds."""
    return game is CARIBBEAN or _small_hand(game) is not None


def count(game: Game) -> Counts:
    """Count every deal of a game that has exact odds."""
    from .counting import count_deals
    from .small_hands import count_small_hands

    if size := _small_hand(game):
        return count_small_hands(game, size)
    if game is CARIBBEAN:  # Its five cards and its up card need a method of their own.
        return count_deals()
    raise ValueError(f"The deals of {game.name} cannot be counted.")


def _small_hand(game: Game) -> int | None:
    """Return the size of a hand, if it is small and the players and the bank get it face down."""
    match game.steps:
        case (Wager(), Deal(down=size) as deal, CallOrSurrender(), FaceTheBank()):
            is_small = size <= _MOST_CARDS and deal == Deal(down=size, bank="d" * size)
            return size if is_small else None
    return None
