"""Antes and blinds: the chips that go in before anyone has a choice."""

from ..game import Step
from ..pots import collect_bets
from ..state import Hand


class Ante(Step):
    """The posting of antes. They are dead money, unless the terms have them trimmed like bets."""

    label = "ante"
    stakes = ("ante",)

    def begin(self, hand: Hand) -> None:
        for index, ante in enumerate(hand.terms.antes):
            if ante:
                hand.announce("ante", index, hand.wager(index, ante))
        if hand.terms.trim_antes:
            collect_bets(hand)
        for player in hand.players:
            player.dead += player.bet
            player.bet = 0


class Blinds(Step):
    """The posting of blinds, which count towards their players' bets in the first round."""

    label = "blinds"
    stakes = ("small_blind", "big_blind")

    def begin(self, hand: Hand) -> None:
        for index, blind in enumerate(hand.terms.blinds):
            if blind and hand.players[index].stack:
                hand.announce("blind", index, hand.wager(index, abs(blind)))
