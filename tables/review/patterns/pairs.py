"""Testing whether a player treats one rival otherwise than they treat the rest.

Each player is compared with themselves, so a bad, tight or loose style counts for nothing.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from . import exact_test
from .betting import Situation
from .evidence import Evidence, Pattern, Reviewed, Subject, Trial
from .exact_test import Comparison
from .tallies import Tally, hands_of

# Honest players have reads and grudges. The odds may be this much higher against one rival.
ALLOWANCE = 1.5
LEAST_TRIALS = 10
# A test that gives more than this can make no item, so the rival's style need not be worked out.
_PROMISING = 0.001


def weigh(pattern: Pattern, trials: Iterable[Trial], reviewed: Reviewed) -> Iterator[Evidence]:
    """Yield the outcome of every test of one pattern that a pair has enough new trials for."""
    room = _Room(trial for trial in trials if trial.pattern == pattern)
    for subject in room.subjects(pattern):
        for tested in _selections(subject, room, after=reviewed.get(subject, 0)):
            if len(tested) < LEAST_TRIALS:
                continue
            comparisons = room.compare(tested, with_styles=False)
            p_value = exact_test.p_value(comparisons)
            if p_value < _PROMISING:
                p_value = exact_test.p_value(room.compare(tested, with_styles=True))
            expected = exact_test.expected(comparisons)
            yield Evidence(subject, len(tested), hands_of(tested), expected, p_value)


class _Room:
    """One pattern's trials, by player and by rival."""

    def __init__(self, trials: Iterable[Trial]) -> None:
        self.of_player: dict[int, Tally] = defaultdict(Tally)
        self.against: dict[int, dict[int, list[Trial]]] = defaultdict(lambda: defaultdict(list))
        for trial in trials:
            self.of_player[trial.who].add(trial)
            if trial.against is not None and trial.against != trial.who:
                self.against[trial.against][trial.who].append(trial)

    def subjects(self, pattern: Pattern) -> list[Subject]:
        """List the pairs. Only in losing chips does it matter which of the two comes first."""
        pairs = {(who, rival) for rival, players in self.against.items() for who in players}
        if pattern != Pattern.CHIPS_LOST:
            pairs = {(min(pair), max(pair)) for pair in pairs}
        return [Subject(pattern, *pair) for pair in sorted(pairs)]

    def between(self, who: int | None, rival: int | None) -> list[Trial]:
        return self.against.get(rival or 0, {}).get(who or 0, [])

    def compare(self, tested: Sequence[Trial], *, with_styles: bool) -> list[Comparison]:
        """Compare a pair's trials with each one's own trials against everybody else."""
        comparisons = []
        for who, rival in sorted({(trial.who, trial.against or 0) for trial in tested}):
            allowance = ALLOWANCE * (self._style(rival, who) if with_styles else 1)
            own = [trial for trial in tested if trial.who == who]
            pair = Tally(self.between(who, rival))
            comparisons += self.of_player[who].compare(own, pair, allowance)
        return comparisons

    def _style(self, rival: int, leaving_out: int) -> float:
        """Return how much a rival raises everybody else's odds, as a bluffer draws weak calls."""
        comparisons = []
        for who, trials in self.against[rival].items():
            if who != leaving_out:
                comparisons += self.of_player[who].compare(trials, Tally(trials), 1)
        return max(1.0, exact_test.odds_ratio(comparisons))


def _selections(subject: Subject, room: _Room, after: int) -> list[list[Trial]]:
    """Return the sets of a pair's trials to test, as a favour may be only in part of them.

    Chips may be passed only once the pot has grown, and only one of two may hold back.
    """
    forward = [each for each in room.between(subject.player, subject.other) if each.hand > after]
    if subject.pattern == Pattern.CHIPS_LOST:
        later = [each for each in forward if not cast(Situation, each.situation).first_round]
        return [forward, later] if len(later) < len(forward) else [forward]
    back = [each for each in room.between(subject.other, subject.player) if each.hand > after]
    return [forward, back, forward + back] if forward and back else [forward + back]
