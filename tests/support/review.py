"""An item on the review list, without the hundreds of hands that a real one needs."""

from audit.actors import SYSTEM
from audit.log.journal import DISPUTES, journal_of
from tables.review import items
from tables.review.patterns.evidence import Evidence, Subject
from tables.review.patterns.survey import Finding


def listed(pattern, hands, **who):
    evidence = Evidence(Subject(pattern, **who), 40, tuple(hands), expected=0.8, p_value=3e-10)
    with journal_of(DISPUTES, SYSTEM) as journal:
        return items.add(journal, Finding(evidence, 12, 1234, 5000), max(hands)).pk
