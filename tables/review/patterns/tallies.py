"""Counting trials by situation, to compare some of them with the rest."""

from collections import Counter
from collections.abc import Hashable, Iterable

from .evidence import Trial
from .exact_test import Comparison


class Tally:
    """How many trials there were in each situation, and in how many of them it happened."""

    def __init__(self, trials: Iterable[Trial] = ()) -> None:
        self.trials = Counter[Hashable]()
        self.happened = Counter[Hashable]()
        for trial in trials:
            self.add(trial)

    def add(self, trial: Trial) -> None:
        self.trials[trial.situation] += 1
        self.happened[trial.situation] += trial.happened

    def compare(self, tested: Iterable[Trial], own: "Tally", allowance: float) -> list[Comparison]:
        """Compare some trials with those of this tally that are not in ``own``, a part of it."""
        here = Tally(tested)
        return [
            Comparison(
                happened=here.happened[situation],
                trials=count,
                happened_elsewhere=self.happened[situation] - own.happened[situation],
                trials_elsewhere=self.trials[situation] - own.trials[situation],
                allowance=allowance,
            )
            for situation, count in here.trials.items()
        ]


def hands_of(trials: Iterable[Trial]) -> tuple[int, ...]:
    """Return the numbers of the hands in which it happened, in order."""
    return tuple(sorted({trial.hand for trial in trials if trial.happened}))
