"""How to play against the bank, in a few lines, and what each simpler way costs."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from .counting import Counts
from .pricing import ALWAYS_CALL, PAIR_OR_BETTER, Calls, Floats, gains, price


class Strategy(NamedTuple):
    """A way to play, in words, and the house's edge against it."""

    lines: tuple[str, ...]
    house_edge: Fraction


class Strategies(NamedTuple):
    """The best way to play that fits in a few lines, and simpler ones, the cheapest first."""

    best: Strategy
    simple: tuple[Strategy, ...]


def strategies(
    counts: Counts, pays: Sequence[int], cap: Fraction | None = None, call: int | None = None
) -> Strategies:
    """Work out the least hand worth a call against each kind of up card, and price simpler rules.

    Where the bank shows a card, the lines fall a little short of the play that weighs every card.
    """
    bank = counts.game.the_bank
    gain = gains(counts, pays, cap, call)
    verb = bank.call_word.capitalize()

    def priced(calls: Calls | str, *lines: str) -> Strategy:
        return Strategy(lines, price(counts, pays, cap, calls, call).house_edge)

    least = _least_worth_a_call(counts, gain)
    one_rule = f"{verb} with {_or_better(counts, least)}"
    qualifying = sum(value < bank.qualifier for value in counts.values)
    simple = [
        priced(counts.value >= qualifying, f"{verb} with any hand that would qualify the bank."),
        priced(PAIR_OR_BETTER, f"{verb} with a pair or better."),
        priced(ALWAYS_CALL, f"Always {bank.call_word}."),
    ]
    if counts.up_card is None:
        calls = counts.value >= least
        lines = [f"{one_rule}."]
    else:
        simple.append(priced(counts.value >= least, f"{one_rule}, whatever the bank shows."))
        calls = np.zeros(len(gain), bool)
        lines = []
        for kind, shown in enumerate(counts.up_cards):
            rows = counts.up_card == kind
            least = _least_worth_a_call(counts, np.where(rows, gain, 0))
            calls |= rows & (counts.value >= least)
            lines.append(
                f"If the bank shows {shown}, {bank.call_word} with {_or_better(counts, least)}."
            )
    if not calls.all():
        lines.append(f"{bank.surrender_word.capitalize()} with less.")
    return Strategies(priced(calls, *lines), tuple(sorted(simple, key=lambda way: way.house_edge)))


def _least_worth_a_call(counts: Counts, gain: Floats) -> int:
    """Return the value from which it is best to call with everything, by its place among all."""
    by_value = np.bincount(counts.value, weights=gain * counts.ways)
    from_here_up = np.cumsum(by_value[::-1])[::-1]
    return int(np.argmax(from_here_up))


def _or_better(counts: Counts, place: int) -> str:
    """Write the hands from a value up, as in "Q-6-4 or better"."""
    if place == 0:
        return "any hand"
    ranks = (card[0].replace("T", "10") for card in counts.examples[place].cards)
    return f"{'-'.join(ranks)} or better"
