"""Gathering what many hands show, and picking out what chance does not explain."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...rules import engine
from ...rules.moves import Move, Verb
from ...rules.terms import Terms
from . import bank, betting, dealers, pairs
from .evidence import DEALERS_PATTERNS, Evidence, Pattern, Reviewed, Subject, Trial

NIGHTS_A_YEAR = 365
# An honest room gets an item, of any pattern, no more than once in this many years on average.
LEAST_YEARS = 5
MOST_YEARS = 1_000_000  # Nothing is claimed to be rarer than this.
_PAIRS_PATTERNS = (Pattern.CHIPS_LOST, Pattern.STRONG_FOLDED, Pattern.NEVER_RAISED)
# After one of these a player may have seen a card, or have had no free choice.
_IRREGULAR = (Verb.RULE, Verb.KILL, Verb.VOID)


class Finding(NamedTuple):
    """Evidence that is strong enough for an item."""

    evidence: Evidence
    tests: int  # How many tests of its pattern were made.
    years: int  # Chance gives the whole room something so marked at most once in this many.
    chips: int | None  # For chips lost: what the one lost to the other, net, in all their hands.


class Findings(NamedTuple):
    """What a survey found, the most marked first, and how many tests it made."""

    found: list[Finding]
    tests: int


@dataclass
class Survey:
    """What has been read from the hands so far."""

    trials: list[Trial] = field(default_factory=list)
    calls: list[bank.Call] = field(default_factory=list)
    lost: Counter[tuple[int, int]] = field(default_factory=Counter)  # By loser and winner.

    def add_play(
        self, number: int, terms: Terms, moves: Sequence[Move], players: Sequence[int | None]
    ) -> None:
        """Read the play of a finished hand. ``players`` are in its order; a guest is None."""
        standing = [moves[each - 1] for each in engine.standing(moves)]
        if not any(players) or any(move.verb in _IRREGULAR for move in moves):
            return
        hand = engine.start(terms)
        if hand.game.bank:
            self.calls += bank.play_and_read(number, hand, standing, players)
        else:
            self.trials += betting.play_and_read(number, hand, standing, players)
            self._add_losses(players, betting.nets(hand))

    def add_dealing(
        self, number: int, dealer: int, game: Hashable, incidents: Collection[Pattern]
    ) -> None:
        """Note that a dealer worked on a hand, with their own voids, undos or recounts."""
        for pattern in DEALERS_PATTERNS:
            self.trials.append(Trial(pattern, number, dealer, None, game, pattern in incidents))

    def findings(self, reviewed: Reviewed | None = None, looks: int = NIGHTS_A_YEAR) -> Findings:
        """Make every test, and keep what stands out among so many, made ``looks`` times a year.

        A subject that has been ``reviewed`` is judged on its later hands alone.
        """
        reviewed = reviewed or {}
        tests = list(bank.weigh(self.calls, reviewed))
        for pattern in _PAIRS_PATTERNS:
            tests += pairs.weigh(pattern, self.trials, reviewed)
        for pattern in DEALERS_PATTERNS:
            tests += dealers.weigh(pattern, self.trials, reviewed)
        made = Counter(evidence.subject.pattern for evidence in tests)
        found: dict[Subject, Finding] = {}
        for evidence in sorted(tests, key=lambda each: each.p_value):
            # Each pattern has an equal share, so that a few dealers do not pay for many pairs.
            alike = made[evidence.subject.pattern]
            years = years_between(evidence.p_value, alike * len(Pattern), looks)
            chips = self._net_loss(evidence.subject)
            if years >= LEAST_YEARS and evidence.hands and (chips is None or chips > 0):
                found.setdefault(evidence.subject, Finding(evidence, alike, years, chips))
        return Findings(list(found.values()), len(tests))

    def _add_losses(self, players: Sequence[int | None], nets: Sequence[int]) -> None:
        """Share each player's loss among the winners, in proportion to what they won."""
        results = [(player, net) for player, net in zip(players, nets, strict=True) if player]
        won = sum(net for net in nets if net > 0)
        for winner, gain in results:
            for loser, net in results:
                if net < 0 < gain:
                    self.lost[loser, winner] += -net * gain // won

    def _net_loss(self, subject: Subject) -> int | None:
        if subject.pattern != Pattern.CHIPS_LOST:
            return None
        loser, winner = subject.player or 0, subject.other or 0
        return self.lost[loser, winner] - self.lost[winner, loser]


def years_between(p_value: float, tests: int, looks: int) -> int:
    """Return the least mean time between such results in an honest room, by Bonferroni's bound."""
    a_year = p_value * tests * looks
    return MOST_YEARS if a_year * MOST_YEARS <= 1 else int(1 / a_year)
