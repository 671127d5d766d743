"""House options: the settings of a table that change how a hand is played."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from .errors import Illegal

# Far above any real stake, and low enough that sums stay exact in JSON.
MAX_AMOUNT = 10**12

House: TypeAlias = Mapping[str, Any]


def is_whole(value: object, least: int, most: int = MAX_AMOUNT) -> bool:
    """Return whether a value is an integer from ``least`` to ``most``. A boolean is not."""
    return type(value) is int and least <= value <= most


@dataclass(frozen=True)
class Option:
    """One house option. Each subclass accepts one kind of value."""

    name: str
    meaning: str
    default: Any

    def accepts(self, value: object) -> bool:
        """Return whether the option can be set to this value."""
        raise NotImplementedError

    @property
    def takes(self) -> str:
        """Return the accepted values, in words."""
        raise NotImplementedError


@dataclass(frozen=True)
class Choice(Option):
    """An option that is one of a list of words."""

    choices: tuple[str, ...]

    def accepts(self, value: object) -> bool:
        return value in self.choices

    @property
    def takes(self) -> str:
        return "one of " + ", ".join(self.choices)


@dataclass(frozen=True)
class Flag(Option):
    """An option that is on or off."""

    def accepts(self, value: object) -> bool:
        return isinstance(value, bool)

    @property
    def takes(self) -> str:
        return "true or false"


@dataclass(frozen=True)
class Count(Option):
    """An option that is a whole number within bounds."""

    least: int
    most: int

    def accepts(self, value: object) -> bool:
        return is_whole(value, self.least, self.most)

    @property
    def takes(self) -> str:
        return f"a whole number from {self.least} to {self.most}"


@dataclass(frozen=True)
class Amount(Option):
    """An option that is an amount of money, or is not set."""

    def accepts(self, value: object) -> bool:
        return value is None or is_whole(value, 1)

    @property
    def takes(self) -> str:
        return "a positive amount"


@dataclass(frozen=True)
class Odds(Option):
    """An option that is a list of payouts, as odds or as points."""

    def accepts(self, value: object) -> bool:
        return (
            isinstance(value, list | tuple)
            and len(value) == len(self.default)
            and all(is_whole(odds, 0, 1000) for odds in value)
        )

    @property
    def takes(self) -> str:
        return f"a list of {len(self.default)} whole numbers from 0 to 1000"


def ruling_options(default: str) -> tuple[Option, ...]:
    """Return the options that decide irregularities, given the game's usual rulebook."""
    meaning = "Which rules decide irregularities, and whether a beaten hand may be mucked."
    return (
        Choice("rulebook", meaning, default, ("classic", "modern")),
        Flag("replace_exposed", "Under the classic rules, an exposed card is replaced.", False),
    )


MATCH_CAP = Amount("match_cap", "The most that matching the pot can cost.", None)


def resolve(options: tuple[Option, ...], given: House, game: str) -> dict[str, Any]:
    """Check the options given, and fill in the defaults of the rest."""
    by_name = {option.name: option for option in options}
    for name, value in given.items():
        if name not in by_name:
            raise Illegal(
                "invalid_option",
                f"{game} has no house option {name!r}. It has: {', '.join(by_name)}.",
            )
        if not by_name[name].accepts(value):
            raise Illegal("invalid_option", f"The option {name} takes {by_name[name].takes}.")
    return {name: given.get(name, option.default) for name, option in by_name.items()}
