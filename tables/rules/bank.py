"""How a game against the bank is declared: its wagers, qualifier, pay tables and side bets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .house import Amount, House, Odds, Option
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
    title: str = "Pay table"  # What a sign calls the wager that it pays.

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

    @property
    def title(self) -> str:
        return self.pays.title

    @property
    def limits(self) -> tuple[Amount, Amount]:
        """The house options that hold its least and its greatest stake."""
        least = f"The least stake on {self.title}. By default, the smallest chip."
        most = f"The greatest stake on {self.title}. By default, the greatest ante."
        return Amount(f"min_{self.name}", least, None), Amount(f"max_{self.name}", most, None)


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
    # What the game's players say for a call and a surrender. The API's actions keep those names.
    call_word: str = "call"
    surrender_word: str = "surrender"
    # The least hand with which a bot calls. Without one, it is the qualifier.
    worth_a_call: Value | None = None

    @property
    def pay_tables(self) -> tuple[Pays, ...]:
        """All its pay tables. A version that supervisors approve has their odds, in this order."""
        tables = (self.call_pays, self.ante_bonus, *(bet.pays for bet in self.side_bets))
        return tuple(pays for pays in tables if pays)

    @property
    def pay_table(self) -> Pays | None:
        """The first of its pay tables, which the API and `casino odds` call ``pays``."""
        return next(iter(self.pay_tables), None)

    @property
    def standard_pays(self) -> tuple[int, ...]:
        """The usual odds of all its pay tables, as a version has them."""
        return tuple(odds for pays in self.pay_tables for odds in pays.standard)

    @property
    def line_names(self) -> tuple[str, ...]:
        """What a sentence calls each line of a version, with its pay table if there are several."""
        several = len(self.pay_tables) > 1
        return tuple(
            f"{name.lower()} ({pays.title})" if several else name.lower()
            for pays in self.pay_tables
            for name in pays.names
        )

    @property
    def words(self) -> dict[str, str]:
        """Its own words for any action or side bet, by the name that the API has for it."""
        said = {"call": self.call_word, "surrender": self.surrender_word}
        actions = {name: word for name, word in said.items() if word != name}
        return actions | {bet.name: bet.title for bet in self.side_bets}

    @property
    def options(self) -> tuple[Option, ...]:
        """The house options that hold the odds of its pay tables, and its side bets' limits."""
        odds = (pays.as_option() for pays in self.pay_tables)
        return (*odds, *(limit for bet in self.side_bets for limit in bet.limits))

    def odds_by_option(self, version: Sequence[int] = ()) -> dict[str, list[int]]:
        """Split a version's odds among the pay tables. One that it lacks has its usual odds."""
        rest = list(version)
        found = {}
        for pays in self.pay_tables:
            found[pays.option] = rest[: len(pays.lines)] or list(pays.standard)
            del rest[: len(pays.lines)]
        return found

    def as_version(self, house: House) -> list[int]:
        """Join the odds of all the pay tables. It is the reverse of ``odds_by_option``."""
        return [odds for pays in self.pay_tables for odds in house[pays.option]]

    def is_worth_a_call(self, value: Value) -> bool:
        return value >= (self.worth_a_call or self.qualifier)

    def call_in_antes(self, house: House) -> int:
        antes: int = house.get("call_antes", self.call_antes)
        return antes

    def antes_to_play(self, house: House) -> int:
        """Return how many antes a player needs to be dealt in: the ante, and enough to call."""
        return 1 + self.call_in_antes(house)
