"""A game is a declaration: who can play, the steps of a hand, and how hands rank."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from .cards import PACK, Cards
from .house import Option
from .moves import Move, Offer
from .ranking import Ranked, best_high
from .state import Hand
from .terms import Terms


class Step:
    """One stage of a hand. It keeps nothing itself: all state is in the hand."""

    label: ClassVar[str]
    # The stakes that a table must set for this step.
    stakes: ClassVar[tuple[str, ...]] = ()

    def check(self, terms: Terms) -> None:
        """Refuse terms under which this step cannot be played."""

    def begin(self, hand: Hand) -> None:
        """Do whatever needs no decision."""

    def waiting(self, hand: Hand) -> tuple[int, ...]:
        """Who may move now. The step ends when nobody may."""
        return ()

    def offers(self, hand: Hand, who: int) -> tuple[Offer, ...]:
        """The legal moves of one who is awaited."""
        return ()

    def play(self, hand: Hand, move: Move) -> None:
        """Make the move of one who is awaited, or raise ``Illegal``."""
        raise NotImplementedError

    def automatic(self, hand: Hand, who: int) -> Move:
        """The move that the system makes for ``who``. It never stakes more money."""
        raise NotImplementedError

    def end(self, hand: Hand) -> None:
        """Clear up. The last step of a game sets the result here."""


def best_of_all(hand: Hand, who: int) -> Ranked:
    return best_high(hand.holder(who).cards + hand.board.cards)


@dataclass(frozen=True)
class Game:
    code: str
    name: str
    rules: str
    seats: range
    steps: tuple[Step, ...]
    options: tuple[Option, ...]
    rank: Callable[[Hand, int], Ranked] = best_of_all
    pack: Cards = PACK
    banked: bool = False
    # A variant of PHH itself, whose two-player arrays are written reversed.
    phh: bool = False

    @property
    def stakes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for step in self.steps for name in step.stakes))

    @property
    def has_blinds(self) -> bool:
        return "big_blind" in self.stakes
