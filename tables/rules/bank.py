"""How a game against the bank is declared: its wagers, qualifier, pay tables and side bets."""

from dataclasses import dataclass
from typing import NamedTuple

from .house import House, Odds
from .ranking import Value


class PayLine(NamedTuple):
    """One line of a pay table: what a sign calls it, the hands that it pays, and the usual odds."""

    name: str
    hand_classes: tuple[str, ...]
    odds: int


@dataclass(frozen=True)
class Pays:
    """A pay table, from its weakest hand up. The house option ``option`` holds its odds."""

    option: str
    meaning: str
    lines: tuple[PayLine, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(line.name for line in self.lines)

    @property
    def standard(self) -> tuple[int, ...]:
        return tuple(line.odds for line in self.lines)

    def as_option(self) -> Odds:
        return Odds(self.option, self.meaning, self.standard)

    def odds_for(self, house: House, hand_class: str) -> int:
        """Return what a class of hand wins, to one. A hand that has no line wins nothing."""
        lines = zip(self.lines, house[self.option], strict=True)
        return next((odds for line, odds in lines if hand_class in line.hand_classes), 0)


class SideBet(NamedTuple):
    """A wager at fixed odds on the player's own cards. It is lost with a surrender."""

    name: str
    pays: Pays


@dataclass(frozen=True)
class Bank:
    """What a banked game's players wager, and how the bank pays them.

    Each antes, and then surrenders or calls. The ante always wins even money.
    """

    # The call bet, in antes. A game that has the option ``call_antes`` lets its tables change it.
    call_antes: int
    # The least hand with which the bank plays on. With less it pays the ante alone.
    qualifier: Value
    # What a winning call bet is paid. With no table, even money.
    call_pays: Pays | None = None
    # Paid on the ante to a player who called, whatever the bank holds.
    ante_bonus: Pays | None = None
    side_bets: tuple[SideBet, ...] = ()
    # Whether its tables can offer a progressive jackpot, which is won by five-card hands.
    progressive: bool = False

    @property
    def pay_table(self) -> Pays | None:
        """The one whose versions supervisors propose and approve: that of the option ``pays``."""
        tables = (self.call_pays, self.ante_bonus)
        return next((pays for pays in tables if pays and pays.option == "pays"), None)

    @property
    def options(self) -> tuple[Odds, ...]:
        """The house options that hold the odds of its pay tables."""
        tables = (self.call_pays, self.ante_bonus, *(bet.pays for bet in self.side_bets))
        return tuple(pays.as_option() for pays in tables if pays)

    def call_in_antes(self, house: House) -> int:
        antes: int = house.get("call_antes", self.call_antes)
        return antes

    def antes_to_play(self, house: House) -> int:
        """Return how many antes a player needs to be dealt in: the ante, and enough to call."""
        return 1 + self.call_in_antes(house)
