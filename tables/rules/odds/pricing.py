"""What a pay table gives the house, when each player decides as well as can be."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from ..ranking import HandClass, class_name
from ..steps.banked import CALL_IN_ANTES, QUALIFYING, odds_for
from .counting import BANK_HANDS, Counts

Floats = NDArray[np.floating]
BEST, ALWAYS_CALL, PAIR_OR_BETTER = "best", "always_call", "pair_or_better"


@dataclass(frozen=True, slots=True)
class Outcome:
    name: str
    deals: int
    net: Fraction  # To the player, in antes.


@dataclass(frozen=True, slots=True)
class Odds:
    outcomes: tuple[Outcome, ...]
    # Of two seats in one round, who face the same bank. It leaves out that they share a pack.
    covariance: float

    @property
    def deals(self) -> int:
        return sum(outcome.deals for outcome in self.outcomes)

    @property
    def player_loss(self) -> Fraction:
        return -sum((outcome.deals * outcome.net for outcome in self.outcomes), Fraction())

    @property
    def house_edge(self) -> Fraction:
        return self.player_loss / self.deals

    @property
    def variance(self) -> Fraction:
        squares = sum((outcome.deals * outcome.net**2 for outcome in self.outcomes), Fraction())
        return squares / self.deals - self.house_edge**2


def price(
    counts: Counts,
    pays: Sequence[int],
    cap: Fraction | None = None,
    strategy: str = BEST,
    call: int = CALL_IN_ANTES,
) -> Odds:
    """``cap`` is the most that a call bet wins, and ``call`` is its size: both in antes."""
    names = [class_name(value) for value in counts.values]
    firsts = [place for place, name in enumerate(names) if name != names[place - 1]]
    bounds = np.searchsorted(counts.value, [*firsts, len(names)])
    lost, wins = 1 + call, []
    totals = dict.fromkeys(("bank_does_not_qualify", "push", "surrender", "bank_wins"), 0)
    called, prizes = np.zeros(len(names)), np.zeros(len(names))
    for first, start, end in zip(firsts, bounds, bounds[1:], strict=False):
        full = Fraction(call * odds_for(pays, counts.values[first]))
        won = 1 + (full if cap is None else min(full, cap))
        ways, fails, beats, ties = (
            column[start:end].astype(np.int64)
            for column in (counts.ways, counts.fails, counts.wins, counts.ties)
        )
        loses = BANK_HANDS - fails - beats - ties
        gain = won.denominator * (fails - lost * loses + BANK_HANDS) + won.numerator * beats
        paired = counts.values[first][0] >= HandClass.PAIR
        calls = ways * {BEST: gain > 0, ALWAYS_CALL: True, PAIR_OR_BETTER: paired}[strategy]
        name = names[first] if paired else "ace_king"
        wins.append(Outcome(f"wins_with_{name}", int(calls @ beats), won))
        amounts = (calls @ fails, calls @ ties, (ways - calls).sum() * BANK_HANDS, calls @ loses)
        for key, amount in zip(totals, amounts, strict=True):
            totals[key] += int(amount)
        called += np.bincount(counts.value[start:end], calls, len(names))
        prizes[first:] = float(won)
    nets = map(Fraction, (1, 0, -1, -lost))
    others = (
        Outcome(name, deals, net) for (name, deals), net in zip(totals.items(), nets, strict=True)
    )
    return Odds(
        (*wins[::-1], *others), _covariance(counts, called / counts.ways.sum(), prizes, lost)
    )


def qualifying_hands(counts: Counts) -> int:
    return sum(
        int(n) for n, value in zip(counts.hands, counts.values, strict=True) if value >= QUALIFYING
    )


def _covariance(counts: Counts, called: Floats, prizes: Floats, lost: int) -> float:
    """The variance of what one seat expects, once the bank's hand is known."""
    weaker, paid = np.cumsum(called) - called, called * prizes
    contested = paid.sum() - np.cumsum(paid) - lost * weaker
    qualifies = np.array([value >= QUALIFYING for value in counts.values])
    expected = np.where(qualifies, contested, called.sum())
    mean = np.average(expected, weights=counts.hands)
    return float(np.average((expected - mean) ** 2, weights=counts.hands))
