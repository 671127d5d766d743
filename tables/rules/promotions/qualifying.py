"""Whether a showdown wins a promotion, and why one that comes near does not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from ..ranking import HandClass, Ranked
from .least_hands import LEAST_HANDS
from .showdown import Showing, ShownHand
from .terms import BadBeat, Promotion


class Part(StrEnum):
    """What a seat's prize is for. The values are stored for good."""

    LOSER = "loser"
    WINNER = "winner"
    TABLE = "table"
    HIGH_HAND = "high_hand"


class Flaw(StrEnum):
    """A condition that a hand does not meet. The values are stored for good."""

    TOO_WEAK = "too_weak"
    HOLE_CARDS = "hole_cards"
    WINNERS_HOLE_CARDS = "winners_hole_cards"
    SMALL_POT = "small_pot"
    FEW_PLAYERS = "few_players"
    NO_DROP = "no_drop"


@dataclass(frozen=True)
class Qualified:
    """A hit: the hand that made it, and each seat's part in it."""

    promotion: Promotion
    hand: Ranked
    parts: dict[int, Part]


@dataclass(frozen=True)
class Missed:
    """A hand that does not qualify, with every reason."""

    promotion: Promotion
    seat: int
    hand: Ranked
    flaws: tuple[Flaw, ...]

    @property
    def is_near(self) -> bool:
        """Whether the table may think that it hit: it is strong enough, or lost with nearly so."""
        if Flaw.TOO_WEAK not in self.flaws:
            return True
        least_class = min(LEAST_HANDS[self.promotion.least_hand][0], HandClass.FULL_HOUSE)
        return isinstance(self.promotion, BadBeat) and self.hand.value[0] >= least_class


def judge(promotion: Promotion, showing: Showing) -> Qualified | Missed | None:
    """Judge a showdown. Return ``None`` if it has no hand of the kind, such as none that lost."""
    if not showing.shown:
        return None
    best = max(each.ranked.value for each in showing.shown)
    winners = [each for each in showing.shown if each.ranked.value == best]
    if isinstance(promotion, BadBeat):
        return _judge_bad_beat(promotion, showing, winners)
    found = _best_of(promotion, winners, tuple(_flaws_of_the_deal(promotion, showing)))
    if isinstance(found, Missed):
        return found
    return Qualified(promotion, found[0].ranked, {each.seat: Part.HIGH_HAND for each in found})


def _judge_bad_beat(
    promotion: BadBeat, showing: Showing, winners: Sequence[ShownHand]
) -> Qualified | Missed | None:
    beaten = [each for each in showing.shown if each not in winners]
    if not beaten:
        return None
    flaws = tuple(_flaws_of_the_deal(promotion, showing))
    if promotion.both_hole_cards and not any(each.hole_cards_play for each in winners):
        flaws = (Flaw.WINNERS_HOLE_CARDS, *flaws)
    losers = _best_of(promotion, beaten, flaws)
    if isinstance(losers, Missed):
        return losers
    parts = dict.fromkeys(sorted(showing.seats), Part.TABLE)
    parts |= {each.seat: Part.WINNER for each in winners}
    parts |= {each.seat: Part.LOSER for each in losers}
    return Qualified(promotion, losers[0].ranked, parts)


def _best_of(
    promotion: Promotion, hands: Sequence[ShownHand], other_flaws: tuple[Flaw, ...]
) -> list[ShownHand] | Missed:
    """Return the best of these hands that qualifies, with any that tie, or else why none does."""
    strongest_first = sorted(hands, key=lambda each: each.ranked.value, reverse=True)
    sound = [each for each in strongest_first if not _flaws_of_the_hand(promotion, each)]
    if sound and not other_flaws:
        return [each for each in sound if each.ranked.value == sound[0].ranked.value]
    nearest = (sound or strongest_first)[0]
    flaws = _flaws_of_the_hand(promotion, nearest) + other_flaws
    return Missed(promotion, nearest.seat, nearest.ranked, flaws)


def _flaws_of_the_hand(promotion: Promotion, shown: ShownHand) -> tuple[Flaw, ...]:
    flaws = []
    if shown.ranked.value < LEAST_HANDS[promotion.least_hand]:
        flaws.append(Flaw.TOO_WEAK)
    if promotion.both_hole_cards and not shown.hole_cards_play:
        flaws.append(Flaw.HOLE_CARDS)
    return tuple(flaws)


def _flaws_of_the_deal(promotion: Promotion, showing: Showing) -> Iterator[Flaw]:
    if showing.pot < promotion.least_pot:
        yield Flaw.SMALL_POT
    if len(showing.seats) < promotion.least_players:
        yield Flaw.FEW_PLAYERS
    if not showing.paid_drop:
        yield Flaw.NO_DROP
