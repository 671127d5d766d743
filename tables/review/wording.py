"""An item in words. They say what was counted, and never why it happened."""

from collections.abc import Iterable
from typing import NamedTuple

from audit.models import Staff
from payouts.currency import show
from payouts.models import Player

from ..models import ReviewItem
from .items import MOST_ODDS, decision_on
from .patterns.evidence import Pattern
from .patterns.survey import MOST_YEARS


class Wording(NamedTuple):
    """A pattern's name, the sentence for its count, and how it can come about honestly."""

    title: str
    counted: str
    may_be: str


_OF_A_DEALER = "At the other dealers' rate in the same games, it would be about {usual}."
WORDINGS = {
    Pattern.CHIPS_LOST: Wording(
        "Chips lost to one player",
        "In {hands}, {player} paid a bet by {other} with weak or unseen cards and lost to them, "
        "out of {chances} such bets faced. At the same player's rate against others, it would be "
        "about {usual}. In all their hands, {chips} passed that way.",
        "A player may doubt one rival's bets, or have a grudge.",
    ),
    Pattern.STRONG_FOLDED: Wording(
        "Strong hands folded between two players",
        "Between {player} and {other}, a strong hand was folded to the other's bet in {hands}, "
        "out of {chances} chances. At their rates against others, it would be about {usual}.",
        "A player may know that one rival bets only the very best.",
    ),
    Pattern.NEVER_RAISED: Wording(
        "Strong hands not raised between two players",
        "Between {player} and {other}, a strong hand was only checked or called in {hands}, out "
        "of {chances} chances. At their rates against others, it would be about {usual}.",
        "Friends may go easy on each other with no agreement, or a player may be setting traps.",
    ),
    Pattern.BANK_CALLS: Wording(
        "Calls that matched the bank's hidden cards",
        "{player} made {chances} choices that their own cards do not explain, and these suited "
        "the bank's hidden cards in {hands}. By chance it would be about {usual}.",
        "A dealer may show a card without knowing it, or cards may have been entered wrongly.",
    ),
    Pattern.VOIDS: Wording(
        "More void hands than other dealers",
        "Of the {chances} hands that {dealer} worked on, {count} became void under them. "
        + _OF_A_DEALER,
        "The dealer may be new, or a shoe or a pack may be faulty.",
    ),
    Pattern.UNDOS: Wording(
        "More undos than other dealers",
        "Of the {chances} hands that {dealer} worked on, they took back an entry in {count}. "
        + _OF_A_DEALER,
        "The dealer may be new to the console, or its screen may be faulty.",
    ),
    Pattern.RECOUNTS: Wording(
        "More recounts than other dealers",
        "Of the {chances} hands that {dealer} worked on, they changed a stack by a recount in or "
        "just before {count}. " + _OF_A_DEALER,
        "The dealer may count more carefully than others, and so find their mistakes.",
    ),
}


class Names:
    """The names of the players and staff in some items."""

    def __init__(self, items: Iterable[ReviewItem]) -> None:
        players: set[int] = set()
        staff: set[int] = set()
        for item in items:
            decision = decision_on(item)
            players |= {item.player or 0, item.other or 0}
            staff |= {item.dealer or 0, decision.staff if decision else 0}
        self.players = dict(Player.objects.filter(pk__in=players).values_list("pk", "name"))
        self.staff = dict(Staff.objects.filter(pk__in=staff).values_list("pk", "username"))

    def of(self, item: ReviewItem) -> dict[str, str]:
        """Return the names of an item's ``player``, ``other`` and ``dealer``, where it has them."""
        names = {
            "player": self.players.get(item.player or 0),
            "other": self.players.get(item.other or 0),
            "dealer": self.staff.get(item.dealer or 0),
        }
        return {part: name or "Unknown" for part, name in names.items() if getattr(item, part)}


def what_was_counted(item: ReviewItem, names: Names) -> str:
    """Say what happened how often, and how often would be usual."""
    count = len(item.hands)
    return WORDINGS[Pattern(item.pattern)].counted.format(
        **names.of(item),
        count=f"{count:,}",
        hands="1 hand" if count == 1 else f"{count:,} hands",
        chances=f"{item.chances:,}",
        usual=f"{item.usual:,}",
        chips=show(item.chips or 0),
    )


def how_rare(item: ReviewItem) -> str:
    """Say how seldom chance alone would put so marked an item on the list."""
    years = "a million" if item.years >= MOST_YEARS else f"{_two_figures(item.years):,}"
    return f"At most once in {years} years"


def how_unlikely(item: ReviewItem) -> str:
    """Give the odds of the one test, and then those that allow for all the tests."""
    odds = "a thousand trillion" if item.one_in >= MOST_ODDS else f"{_two_figures(item.one_in):,}"
    tests = "1 test" if item.tests == 1 else f"{item.tests:,} tests"
    return (
        f"Taken alone, its chance is at most 1 in {odds}. The review made {tests} of this "
        "pattern, tests the other patterns too, and runs every day. Allowing for all that, chance "
        f"alone would list something so marked {how_rare(item).lower()}."
    )


def _two_figures(number: int) -> int:
    """Round down to two significant figures, so as to claim no more than is known."""
    unit: int = 10 ** max(0, len(str(number)) - 2)
    return number // unit * unit
