"""Chopping: where all fold to the blinds and both agree, they take them back."""

from ..errors import Illegal
from ..house import Flag
from ..pots import divide
from ..state import Hand, Result

CHOP = Flag("chop", "Where all fold to the blinds, the two may agree to take them back.", False)
_BEFORE_ANY_PLAY = ("call", "check", "raise", "borrow")


def may_chop(hand: Hand) -> bool:
    """Return whether just the two blinds are left, with nothing else bet and neither all-in."""
    if not hand.terms.house.get("chop") or len(hand.players) < 3 or hand.live != [0, 1]:
        return False
    small, big, *others = hand.terms.blinds
    return (
        0 < small <= big
        and not any(others)
        and not any(hand.players[index].all_in for index in hand.live)
        and not any(event.kind in _BEFORE_ANY_PLAY for event in hand.events)
    )


def chop(hand: Hand) -> None:
    """End the hand with no rake. The two take back their chips, and divide the others' antes."""
    if not may_chop(hand):
        raise Illegal(
            "illegal_action",
            "The blinds are chopped only when all have folded to them, at a table that allows it.",
        )
    left_by_others = sum(player.put_in for player in hand.players if not player.live)
    stacks = [player.stack for player in hand.players]
    hand.announce("chop")
    for index, share in divide(left_by_others, hand.live, hand.terms.chip).items():
        taken = hand.players[index].put_in + share
        stacks[index] += taken
        hand.announce("taken_back", index, taken)
    hand.result = Result("settled", tuple(stacks))
