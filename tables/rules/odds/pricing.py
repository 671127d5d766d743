"""What a pay table gives the house, when each player decides as well as can be."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .counting import Counts, Ints

Floats = NDArray[np.floating]
Calls: TypeAlias = NDArray[np.bool_]  # Whether the player calls, for each row of the counts.
# The player's strategies.
BEST = "best"
ALWAYS_CALL = "always_call"
PAIR_OR_BETTER = "pair_or_better"


@dataclass(frozen=True, slots=True)
class Outcome:
    """One way in which a round can end, and in how many deals it does."""

    name: str
    deals: int
    net: Fraction  # To the player, in antes.


@dataclass(frozen=True, slots=True)
class Odds:
    """The exact odds of one pay table under one strategy. Amounts are in antes."""

    outcomes: tuple[Outcome, ...]
    # Of two seats in one round, who face the same bank. It leaves out that they share a pack.
    covariance: float
    # What the hands of each class add to the player's result in an average round.
    net_by_class: Mapping[str, Fraction] = field(default_factory=dict)

    @property
    def deals(self) -> int:
        """Return the number of possible deals."""
        return sum(outcome.deals for outcome in self.outcomes)

    @property
    def player_loss(self) -> Fraction:
        """Return what the player loses over all deals together."""
        return -sum((outcome.deals * outcome.net for outcome in self.outcomes), Fraction())

    @property
    def house_edge(self) -> Fraction:
        """Return what the player loses in an average round."""
        return self.player_loss / self.deals

    @property
    def variance(self) -> Fraction:
        """Return the variance of one seat's result in one round."""
        squares = sum((outcome.deals * outcome.net**2 for outcome in self.outcomes), Fraction())
        return squares / self.deals - self.house_edge**2


class _PaidClass(NamedTuple):
    """The rows of one class of hand, which are all paid alike. Amounts are in antes."""

    name: str
    values: slice
    rows: slice
    won: Fraction  # By the ante and the call bet, on beating the bank.
    lost: int  # By both, on losing to it.
    bonus: int  # For calling, whatever the bank holds.


def price(
    counts: Counts,
    pays: Sequence[int],
    cap: Fraction | None = None,
    strategy: str | Calls = BEST,
    call: int | None = None,
) -> Odds:
    """Return the odds of the ante and the call bet for a player who follows ``strategy``.

    ``pays`` is a version of the game's pay table. ``cap`` is the most that a call bet wins, and
    ``call`` is its size if that is not the game's usual one: both in antes.
    """
    deals = int(counts.ways.sum()) * counts.bank_hands
    ways_to_end = Counter[tuple[str, Fraction]]()
    net_by_class = {}
    called = np.zeros(len(counts.values))
    prizes = np.zeros(len(counts.values))
    for paid in _paid_classes(counts, pays, cap, call):
        calls = np.where(_calls(counts, paid, strategy), counts.ways[paid.rows], 0)
        outcomes = _outcomes(counts, paid, calls)
        ways_to_end.update({(each.name, each.net): each.deals for each in outcomes})
        net_by_class[paid.name] = (
            sum((each.net * each.deals for each in outcomes), Fraction()) / deals
        )
        called += np.bincount(counts.value[paid.rows], weights=calls, minlength=len(called))
        prizes[paid.values] = float(paid.won)
    merged = [Outcome(name, ways, net) for (name, net), ways in ways_to_end.items()]
    merged.reverse()  # Within each kind of outcome, the best hand comes first.
    in_order = sorted(merged, key=_place_in_list)
    covariance = _covariance(counts, called / counts.ways.sum(), prizes, paid.lost)
    return Odds(tuple(in_order), covariance, net_by_class)


def gains(
    counts: Counts, pays: Sequence[int], cap: Fraction | None = None, call: int | None = None
) -> Floats:
    """Return, for each row, how many antes better off a call leaves the player than a surrender."""
    return np.concatenate(
        [
            _scaled_gain(counts, paid) / (paid.won.denominator * counts.bank_hands)
            for paid in _paid_classes(counts, pays, cap, call)
        ]
    )


def qualifying_hands(counts: Counts) -> int:
    """Return how many hands qualify the bank."""
    return int(counts.hands[_qualifies(counts)].sum())


def _qualifies(counts: Counts) -> NDArray[np.bool_]:
    qualifier = counts.game.the_bank.qualifier
    return np.array([value >= qualifier for value in counts.values])


def _paid_classes(
    counts: Counts, pays: Sequence[int], cap: Fraction | None, call: int | None
) -> Iterator[_PaidClass]:
    """Yield each class of hand with what it is paid, from the weakest up."""
    bank = counts.game.the_bank
    house = bank.odds_by_option(pays)
    call = call or bank.call_antes
    first = 0
    for name, examples in groupby(counts.examples, key=lambda example: example.hand_class):
        after = first + len(list(examples))
        uncapped = Fraction(call * (bank.call_pays.odds_for(house, name) if bank.call_pays else 1))
        yield _PaidClass(
            name=name,
            values=slice(first, after),
            rows=slice(*np.searchsorted(counts.value, [first, after])),
            won=1 + (uncapped if cap is None else min(uncapped, cap)),
            lost=1 + call,
            bonus=bank.ante_bonus.odds_for(house, name) if bank.ante_bonus else 0,
        )
        first = after


def _calls(counts: Counts, paid: _PaidClass, strategy: str | Calls) -> Calls:
    """Return whether a strategy calls in each row of a class."""
    if not isinstance(strategy, str):
        return strategy[paid.rows]
    if strategy == BEST:
        return _scaled_gain(counts, paid) > 0
    return np.asarray({ALWAYS_CALL: True, PAIR_OR_BETTER: paid.name != "high_card"}[strategy])


def _prospects(counts: Counts, paid: _PaidClass) -> tuple[Ints, Ints, Ints, Ints]:
    """Return how many of the bank's hands fail, are beaten, tie and win, in each row of a class."""
    fails = counts.fails[paid.rows].astype(np.int64)
    beats = counts.wins[paid.rows].astype(np.int64)
    ties = counts.ties[paid.rows].astype(np.int64)
    return fails, beats, ties, counts.bank_hands - fails - beats - ties


def _scaled_gain(counts: Counts, paid: _PaidClass) -> Ints:
    """Return what calling gains over surrendering the ante, scaled to stay in whole numbers."""
    fails, beats, _, loses = _prospects(counts, paid)
    without_wins = fails - paid.lost * loses + (1 + paid.bonus) * counts.bank_hands
    gain: Ints = paid.won.denominator * without_wins + paid.won.numerator * beats
    return gain


def _outcomes(counts: Counts, paid: _PaidClass, calls: Ints) -> list[Outcome]:
    """List how the rounds of one class end. ``calls`` is how many of each row's ways call."""
    fails, beats, ties, loses = (int(calls @ each) for each in _prospects(counts, paid))
    name = counts.class_names.get(paid.name, paid.name)
    surrenders = int((counts.ways[paid.rows] - calls).sum()) * counts.bank_hands
    # A bonus sets a class's results apart from those of the others.
    suffix = f"_against_{name}" if paid.bonus else ""
    others = [
        Outcome(f"bank_does_not_qualify{suffix}", fails, Fraction(paid.bonus + 1)),
        Outcome(f"push{suffix.replace('against', 'with', 1)}", ties, Fraction(paid.bonus)),
        Outcome(f"bank_wins{suffix}", loses, Fraction(paid.bonus - paid.lost)),
    ]
    return [
        Outcome(f"wins_with_{name}", beats, paid.won + paid.bonus),
        Outcome("surrender", surrenders, Fraction(-1)),
        *(each for each in others if each.deals or not paid.bonus),
    ]


def _place_in_list(outcome: Outcome) -> int:
    kinds = ("wins_with", "bank_does_not_qualify", "push", "surrender", "bank_wins")
    return next(place for place, kind in enumerate(kinds) if outcome.name.startswith(kind))


def _covariance(counts: Counts, called: Floats, prizes: Floats, lost: int) -> float:
    """Return the variance of what one seat expects, once the bank's hand is known.

    ``called`` is the chance that a player holds each value and calls, and ``prizes`` what each
    value wins. ``lost`` is what a losing call costs. A bonus does not vary with the bank's hand.
    """
    weaker = np.cumsum(called) - called
    paid = called * prizes
    contested = paid.sum() - np.cumsum(paid) - lost * weaker
    expected = np.where(_qualifies(counts), contested, called.sum())
    mean = np.average(expected, weights=counts.hands)
    return float(np.average((expected - mean) ** 2, weights=counts.hands))
