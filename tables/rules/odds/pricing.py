"""What a pay table gives the house, when each player decides as well as can be."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from ..games.caribbean import BANK, odds_for
from ..ranking import HandClass, class_name
from .counting import BANK_HANDS, Counts

Floats = NDArray[np.floating]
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


def price(
    counts: Counts,
    pays: Sequence[int],
    cap: Fraction | None = None,
    strategy: str = BEST,
    call: int = BANK.call_antes,
) -> Odds:
    """Return the odds of a pay table for a player who follows ``strategy``.

    ``cap`` is the most that a call bet wins, and ``call`` is its size: both in antes.
    """
    # Hands of one class are paid alike, so the rows of ``counts`` are priced a class at a time.
    names = [class_name(value) for value in counts.values]
    firsts = [place for place, name in enumerate(names) if name != names[place - 1]]
    bounds = np.searchsorted(counts.value, [*firsts, len(names)])

    lost = 1 + call  # The ante and the call bet.
    wins = []
    unqualified = pushes = surrenders = bank_wins = 0
    called = np.zeros(len(names))
    prizes = np.zeros(len(names))
    for first, start, end in zip(firsts, bounds, bounds[1:], strict=False):
        uncapped = Fraction(call * odds_for(pays, counts.values[first]))
        won = 1 + (uncapped if cap is None else min(uncapped, cap))
        ways = counts.ways[start:end].astype(np.int64)
        fails = counts.fails[start:end].astype(np.int64)
        beats = counts.wins[start:end].astype(np.int64)
        ties = counts.ties[start:end].astype(np.int64)
        loses = BANK_HANDS - fails - beats - ties

        # What calling gains over surrendering the ante, scaled to stay in whole numbers.
        gain = won.denominator * (fails - lost * loses + BANK_HANDS) + won.numerator * beats
        paired = counts.values[first][0] >= HandClass.PAIR
        calls_by_strategy = {BEST: gain > 0, ALWAYS_CALL: True, PAIR_OR_BETTER: paired}
        calls = np.where(np.asarray(calls_by_strategy[strategy]), ways, 0)

        name = names[first] if paired else "ace_king"
        wins.append(Outcome(f"wins_with_{name}", deals=int(calls @ beats), net=won))
        unqualified += int(calls @ fails)
        pushes += int(calls @ ties)
        surrenders += int((ways - calls).sum() * BANK_HANDS)
        bank_wins += int(calls @ loses)
        called += np.bincount(counts.value[start:end], weights=calls, minlength=len(names))
        prizes[first:] = float(won)

    outcomes = (
        *reversed(wins),
        Outcome("bank_does_not_qualify", deals=unqualified, net=Fraction(1)),
        Outcome("push", deals=pushes, net=Fraction(0)),
        Outcome("surrender", deals=surrenders, net=Fraction(-1)),
        Outcome("bank_wins", deals=bank_wins, net=Fraction(-lost)),
    )
    return Odds(outcomes, _covariance(counts, called / counts.ways.sum(), prizes, lost))


def qualifying_hands(counts: Counts) -> int:
    """Return how many five-card hands qualify the bank."""
    return sum(
        int(hands)
        for hands, value in zip(counts.hands, counts.values, strict=True)
        if value >= BANK.qualifier
    )


def _covariance(counts: Counts, called: Floats, prizes: Floats, lost: int) -> float:
    """Return the variance of what one seat expects, once the bank's hand is known.

    ``called`` is the chance that a player holds each value and calls, and ``prizes`` what each
    value wins. ``lost`` is what a losing call costs.
    """
    weaker = np.cumsum(called) - called
    paid = called * prizes
    contested = paid.sum() - np.cumsum(paid) - lost * weaker
    qualifies = np.array([value >= BANK.qualifier for value in counts.values])
    expected = np.where(qualifies, contested, called.sum())
    mean = np.average(expected, weights=counts.hands)
    return float(np.average((expected - mean) ** 2, weights=counts.hands))
