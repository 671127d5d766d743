"""A tournament's terms, as data that a request can take back, and in words."""

from audit.presenters.answers import Answer
from payouts.currency import show, show_chips

from ..rules.games import GAMES
from ..rules.tournaments import levels
from ..rules.tournaments.terms import TournamentTerms
from .types import TableKind

_STAKE_NAMES = {"bring_in": "bring-in", "small_bet": "small bet", "min_bet": "least bet"}


class LevelView(Answer):
    """A level, in chips. A break has no stakes."""

    seconds: int
    small: int
    """The small blind. In stud, the bring-in."""
    big: int
    """The big blind. In stud, the small bet, and in a game of antes alone, the least bet."""
    ante: int


class MoreChipsView(Answer):
    """A rebuy or an add-on."""

    cost: int
    chips: int
    until: int
    """The last level in which it is sold, with any break after that."""


class BandView(Answer):
    """The prizes in a field of this many entries or more."""

    entries: int
    shares: list[int]
    """From first place down, in hundredths of a percent."""


class TermsView(Answer):
    """A tournament's terms. The request that creates one explains each."""

    game: str
    kind: TableKind
    tracking: str
    seats: int
    least_players: int
    most_players: int
    chips: int
    levels: list[LevelView]
    big_blind_ante: bool
    races: bool
    entry: int
    fee: int
    bounty: int
    guarantee: int
    late_entry_until: int
    re_entry_until: int
    re_entries: int
    rebuy: MoreChipsView | None
    add_on: MoreChipsView | None
    prizes: list[BandView]
    rounding: int
    clock_seconds: int
    time_bank_seconds: int
    pause_seconds: int


def stakes_in_words(terms: TournamentTerms, step: int) -> str:
    """Word a step's stakes, such as "100 / 200, ante 25", or else call it a break."""
    level = levels.level_at(terms.levels, step)
    if level.is_break:
        return "Break"
    stakes = levels.stakes_of(GAMES[terms.game], level)
    if "big_blind" not in stakes:
        parts = (f"{_STAKE_NAMES.get(name, name)} {show_chips(n)}" for name, n in stakes.items())
        return ", ".join(parts).capitalize()
    blinds = f"{show_chips(level.small)} / {show_chips(level.big)}"
    ante = "big-blind ante" if terms.big_blind_ante else "ante"
    return f"{blinds}, {ante} {show_chips(level.ante)}" if level.ante else blinds


def terms_in_words(terms: TournamentTerms) -> list[str]:
    """List what a player should know before paying, a sentence each."""
    parts = {"to the prize pool": terms.entry, "as a bounty": terms.bounty, "as a fee": terms.fee}
    split = ", ".join(f"{show(amount)} {use}" for use, amount in parts.items() if amount)
    lines = [
        f"{GAMES[terms.game].name}, at {terms.kind} tables of {terms.seats}.",
        f"Entry is {show(terms.price)}: {split}." if terms.price else "Entry is free.",
        f"Each entry has {show_chips(terms.chips)} chips, which are not money.",
    ]
    if terms.guarantee:
        lines.append(f"The prize pool is at least {show(terms.guarantee)}.")
    if terms.late_entry_until:
        lines.append(f"Late entry is open through level {terms.late_entry_until}.")
    if terms.re_entry_until:
        times = "once" if terms.re_entries == 1 else f"{terms.re_entries} times"
        lines.append(
            f"A player who is out may re-enter {times}, through level {terms.re_entry_until}."
        )
    for name, offer in (("A rebuy", terms.rebuy), ("One add-on", terms.add_on)):
        if offer:
            lines.append(
                f"{name} of {show_chips(offer.chips)} chips costs {show(offer.cost)}, "
                f"through level {offer.until}."
            )
    return lines
