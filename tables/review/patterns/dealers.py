"""Testing whether a dealer has far more voids, undos or recounts than others at the same games."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from . import exact_test
from .evidence import Evidence, Pattern, Reviewed, Subject, Trial
from .tallies import Tally, hands_of

# Some dealers are new, and some are clumsy. The odds may be this much higher than the others'.
ALLOWANCE = 2.0
LEAST_HANDS = 20


def weigh(pattern: Pattern, trials: Iterable[Trial], reviewed: Reviewed) -> Iterator[Evidence]:
    """Yield the outcome of one pattern's test for each dealer who has enough new hands."""
    room = Tally()
    by_dealer = defaultdict(list)
    for trial in trials:
        if trial.pattern == pattern:
            room.add(trial)
            by_dealer[trial.who].append(trial)
    for dealer, own in sorted(by_dealer.items()):
        subject = Subject(pattern, dealer=dealer)
        tested = [trial for trial in own if trial.hand > reviewed.get(subject, 0)]
        if len(tested) >= LEAST_HANDS:
            comparisons = room.compare(tested, Tally(own), ALLOWANCE)
            expected = exact_test.expected(comparisons)
            p_value = exact_test.p_value(comparisons)
            yield Evidence(subject, len(tested), hands_of(tested), expected, p_value)
