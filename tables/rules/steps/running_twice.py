"""Running it twice: once nobody can bet, the rest of the board is dealt two times."""

from ..cards import UNKNOWN
from ..errors import Illegal
from ..game import Step
from ..house import Flag
from ..moves import BOARD
from ..state import Hand, Rerun
from .dealing import Deal

RUN_IT_TWICE = Flag(
    "run_it_twice",
    "When nobody can bet and all agree, the rest of the board is dealt twice.",
    False,
)


class SecondBoard(Step):
    """The end of the board. If the hand is run twice, it goes back once to deal the second."""

    label = "second_board"

    def begin(self, hand: Hand) -> None:
        if hand.rerun and not hand.first_board:
            hand.first_board = hand.board.up
            hand.board.up = hand.rerun.common_cards
            hand.announce("second_board")
            hand.step = hand.rerun.step
            hand.current.begin(hand)


def may_run_twice(hand: Hand) -> bool:
    return bool(hand.terms.house.get("run_it_twice")) and _why_not(hand) is None


def run_twice(hand: Hand) -> None:
    """Record that all who are in have agreed to two boards."""
    if reason := _why_not(hand):
        raise Illegal("illegal_action", f"The hand cannot be run twice: {reason}.")
    hand.rerun = Rerun(hand.step, hand.board.up)
    hand.announce("run_twice")


def _why_not(hand: Hand) -> str | None:
    """Return the reason why the hand cannot be run twice from here, if there is one."""
    step = hand.current
    if not hand.terms.house.get("run_it_twice"):
        return "this table does not allow it"
    if hand.rerun:
        return "that has been agreed already"
    if len([index for index in hand.live if not hand.players[index].all_in]) > 1:
        return "there may still be betting"
    is_due = isinstance(step, Deal) and 0 < step.board == len(hand.holder(BOARD).owed)
    if hand.result or not is_due or len(hand.live) < 2:
        return "that is agreed just before a card of the board is dealt"
    if UNKNOWN in hand.board.up:
        return "a card of the board has not been named"
    if _cards_needed(hand) > len(hand.game.pack) - hand.dealt - len(hand.set_aside):
        return "the pack has too few cards left"
    return None


def _cards_needed(hand: Hand) -> int:
    """Count the cards for both boards, with their burns and those that were burnt before."""
    needed = 0
    for place, step in enumerate(hand.game.steps):
        if isinstance(step, Deal) and step.board:
            burns = 1 if step.burn else 0
            needed += burns if place < hand.step else 2 * (step.board + burns)
    return needed
