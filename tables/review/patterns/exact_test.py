"""Fisher's exact test of two rates, over several situations, with an allowed difference."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Comparison(NamedTuple):
    """How often something happened in the trials under test, and in like trials elsewhere."""

    happened: int
    trials: int
    happened_elsewhere: int
    trials_elsewhere: int
    # By how much the odds may be higher here than elsewhere, with nothing amiss.
    allowance: float = 1.0


def p_value(comparisons: Iterable[Comparison]) -> float:
    """Return the chance of so many in all, or more, if the odds are only as high as is allowed."""
    distribution = np.ones(1)
    happened = 0
    for comparison in comparisons:
        distribution = np.convolve(distribution, _distribution(comparison))
        happened += comparison.happened
    return min(1.0, float(distribution[happened:].sum()))


def expected(comparisons: Iterable[Comparison]) -> float:
    """Return how many there would be at the rates found elsewhere.

    A situation that arose nowhere else counts as it was.
    """
    return sum(
        each.trials * each.happened_elsewhere / each.trials_elsewhere
        if each.trials_elsewhere
        else each.happened
        for each in comparisons
    )


def odds_ratio(comparisons: Iterable[Comparison]) -> float:
    """Estimate how much higher the odds are here than elsewhere, by Mantel and Haenszel's rule.

    One is added to each side, so that few trials give a ratio near 1.
    """
    higher = lower = 1.0
    for each in comparisons:
        total = each.trials + each.trials_elsewhere
        higher += each.happened * (each.trials_elsewhere - each.happened_elsewhere) / total
        lower += each.happened_elsewhere * (each.trials - each.happened) / total
    return higher / lower


def _distribution(comparison: Comparison) -> NDArray[np.float64]:
    """Return the chance of each count from 0 up: Fisher's noncentral hypergeometric law."""
    total = comparison.happened + comparison.happened_elsewhere
    least = max(0, total - comparison.trials_elsewhere)
    most = min(total, comparison.trials)
    logs = np.full(most + 1, -np.inf)
    for count in range(least, most + 1):
        logs[count] = (
            _log_choose(comparison.trials, count)
            + _log_choose(comparison.trials_elsewhere, total - count)
            + count * math.log(comparison.allowance)
        )
    weights: NDArray[np.float64] = np.exp(logs - logs.max())
    return weights / float(weights.sum())


def _log_choose(size: int, chosen: int) -> float:
    return math.lgamma(size + 1) - math.lgamma(chosen + 1) - math.lgamma(size - chosen + 1)
