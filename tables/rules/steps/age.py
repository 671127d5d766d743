"""The age's blind in five-card draw, and the round of betting that it opens.

The *age* is the player at the dealer's left.
"""

from ..errors import Illegal, bad_setup
from ..limits import full_bet
from ..moves import Move, Offer, Verb
from ..state import Hand, Result, Round
from ..terms import Terms
from .betting import Bet
from .forced import Blinds

AGE = 0


class AgeAndStraddles(Blinds):
    """The posting of the age's blind and of any straddles, each of which doubles the last."""

    stakes = ("blind", "jack_ante")

    def check(self, terms: Terms) -> None:
        posted = _count_posted(terms)
        doubling = tuple(terms.blinds[AGE] * 2**place for place in range(posted))
        if terms.blinds[AGE] <= 0 or terms.blinds[:posted] != doubling:
            raise bad_setup("The age posts a blind, and each straddle in order doubles the last.")


def left_of_last_straddle(hand: Hand) -> int:
    """Return the player after the last blind or straddle, as the first to act."""
    return _count_posted(hand.terms)


def left_of_age(hand: Hand) -> int:
    """Return the player after the age, as the first to act."""
    return AGE + 1


class ComeIn(Bet):
    """The round before the draw, in which coming in costs twice the last blind or straddle."""

    def opening_round(self, hand: Hand) -> Round:
        """Open the round at the price of coming in.

        The price of coming in counts as the opening bet, even if that is over a fixed limit.
        """
        price = 2 * max(hand.terms.blinds)
        size = full_bet(hand.terms, price, big=False)
        return Round(price, size if hand.terms.house["max_bet"] else max(size, price))

    def offers(self, hand: Hand, who: int) -> tuple[Offer, ...]:
        jack = (Offer("make_jack", Verb.MAKE_JACK, who),) if _may_make_jack(hand, who) else ()
        return super().offers(hand, who) + jack

    def play(self, hand: Hand, move: Move) -> None:
        if move.verb != Verb.MAKE_JACK:
            super().play(hand, move)
        elif _may_make_jack(hand, move.player):
            _take_back(hand, "make_jack")
        else:
            raise Illegal(
                "illegal_action",
                "Only the age can make it a jack, when just one player has come in, "
                "at a table that allows it.",
            )

    def end(self, hand: Hand) -> None:
        if len(hand.live) == 1 and not _came_in(hand) and hand.terms.house["jack_when_all_pass"]:
            _take_back(hand, "all_passed")
        else:
            super().end(hand)


def _count_posted(terms: Terms) -> int:
    """Return how many players posted a blind or a straddle."""
    return len([blind for blind in terms.blinds if blind])


def _came_in(hand: Hand) -> set[int]:
    """Return the players who have called or raised."""
    return {event.player for event in hand.events if event.kind in ("call", "raise")}


def _may_make_jack(hand: Hand, who: int) -> bool:
    """Return whether ``who`` is the age, and may make it a jack against the one who came in."""
    others = set(hand.live) - {AGE}
    allowed = who == AGE and hand.terms.house["age_may_make_jack"]
    return allowed and len(others) == 1 and _came_in(hand) == others


def _take_back(hand: Hand, why: str) -> None:
    """End the hand unplayed, giving everyone back their chips."""
    hand.announce(why)
    hand.result = Result("settled", hand.refunded())
