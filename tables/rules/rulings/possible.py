"""Which reports could be made now, so that a console offers no other."""

from collections.abc import Iterator

from ..errors import Illegal
from ..moves import BANK, DEALER, Move, Verb
from ..state import Hand
from ..visibility import blindfolded
from .effects import applying_rule
from .rulebooks import ABOUT_A_HAND, REPORTS


def possible_reports(hand: Hand) -> dict[str, list[int]]:
    """Return each kind of report that could be made now, with the holders it could be about.

    No hidden card has a say, so the answer gives none away.
    """
    if hand.result and hand.result.status == "void":
        return {}
    blind = blindfolded(hand)
    found: dict[str, list[int]] = {}
    for move in _trials(blind):
        try:
            applying_rule(blind, move)
        except Illegal:
            continue
        found.setdefault(move.report, []).append(move.player)
    return found


def _trials(hand: Hand) -> Iterator[Move]:
    """Yield a sample of each report about each holder, naming a card that nobody has seen."""
    seen = {card for event in hand.events for card in event.cards}
    card = tuple(card for card in hand.game.pack if card not in seen)[:1]
    for report in REPORTS:
        holders = (*hand.live, BANK) if report in ABOUT_A_HAND else (DEALER,)
        count = 0 if report == "count" else 1
        for who in holders:
            yield Move(Verb.RULE, who, cards=card, report=report, count=count, early=Verb.FOLD)
