"""``Game`` and ``Step``: a game declares who can play, the steps of a hand, and how hands rank."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from .bank import Bank
from .cards import PACK, Cards
from .house import House, Option
from .moves import Move, Offer
from .ranking import Ranked, best_high
from .state import Hand, Result
from .terms import Terms


class Step:
    """One stage of a hand, such as a deal or a round of betting.

    The engine calls ``begin``, then ``play`` for each move while ``waiting`` names anyone, and then
    ``end``. A step keeps nothing itself: all state is in the hand.
    """

    label: ClassVar[str]
    # The stakes that a table must set for this step.
    stakes: ClassVar[tuple[str, ...]] = ()
    # Players choose here even when no bet can follow, so no cards are shown before it.
    has_choices: ClassVar[bool] = False

    def check(self, terms: Terms) -> None:
        """Refuse terms under which this step cannot be played."""

    def begin(self, hand: Hand) -> None:
        """Start the step, doing whatever needs no decision."""

    def waiting(self, hand: Hand) -> tuple[int, ...]:
        """Return who may move now. The step ends when nobody may."""
        return ()

    def offers(self, hand: Hand, who: int) -> tuple[Offer, ...]:
        """Return the legal moves of one who is awaited."""
        return ()

    def play(self, hand: Hand, move: Move) -> None:
        """Make the move of one who is awaited, or raise ``Illegal``."""
        raise NotImplementedError

    def automatic(self, hand: Hand, who: int) -> Move:
        """Return the move that the system makes for ``who``. It never stakes more money."""
        raise NotImplementedError

    def binding(self, hand: Hand, who: int) -> Move | None:
        """Return any move made out of turn that takes effect now that it is the turn of ``who``."""
        return None

    def implied(self, hand: Hand) -> Move | None:
        """Return any move that a record which stops here may be taken to have left out."""
        return None

    def end(self, hand: Hand) -> None:
        """Clear up. The last step of a game sets the result here."""


def best_of_all(hand: Hand, who: int) -> Ranked:
    """Return the best high hand among a holder's own cards and the board."""
    return best_high(hand.holder(who).cards + hand.board.cards)


@dataclass(frozen=True)
class Game:
    """The declaration of one game. ``rules`` describes it to players."""

    code: str
    name: str
    rules: str
    seats: range
    steps: tuple[Step, ...]
    options: tuple[Option, ...]
    rank: Callable[[Hand, int], Ranked] = best_of_all
    # In a high-low game, the low hand, if there is one that qualifies.
    low: Callable[[Hand, int], Ranked | None] | None = None
    # Sorts the winners of a pot for its odd chips. Otherwise they go from the dealer's left.
    odd_chips: Callable[[Hand, list[int]], list[int]] | None = None
    # The game of the next deal, where a hand can decide it.
    next_deal: Callable[[Hand, Result], str | None] | None = None
    # Whether a hand can start with a carried pot, and whether a table then collects antes too.
    carries: bool = False
    antes_onto_carry: bool = True
    pack: Cards = PACK
    banked: bool = False
    # A variant of PHH itself, whose two-player arrays are written reversed.
    phh: bool = False
    # The wagers of a game against the bank. Declaring them sets ``banked``.
    bank: Bank | None = None
    # Returns the game with other steps or seats, where house options change those.
    adapt: "Callable[[Game, House], Game] | None" = None
    # How many a recorded hand may have, where the pack allows more than a table seats.
    most_players: int | None = None
    # Returns the ranks that all can see to be wild, for screens to mark. ``rank`` does the judging.
    wild: Callable[[Hand], str] | None = None
    # Where each card of the board lies, in the order of dealing, if they do not lie in a line.
    board_places: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.bank:
            object.__setattr__(self, "banked", True)
        elif self.banked:
            # Before banks were declared, ``banked=True`` meant the bank of Caribbean Poker.
            from .games.caribbean import BANK

            object.__setattr__(self, "bank", BANK)

    @property
    def the_bank(self) -> Bank:
        """The bank of a game that is known to have one."""
        if self.bank is None:
            raise TypeError(f"{self.name} is not played against a bank.")
        return self.bank

    @cached_property
    def stakes(self) -> tuple[str, ...]:
        """Return the names of the stakes that a table sets for this game, each once."""
        return tuple(dict.fromkeys(name for step in self.steps for name in step.stakes))

    def under(self, house: House) -> "Game":
        """Return the game as it is played under these house options, which have been checked."""
        return self.adapt(self, house) if self.adapt else self

    def has_option(self, name: str) -> bool:
        return any(option.name == name for option in self.options)

    @property
    def has_blinds(self) -> bool:
        """Return whether the game has a small and a big blind. The age's blind does not count."""
        return "big_blind" in self.stakes
