"""A showdown whose losers match the pot, and so make the next one."""

from dataclasses import replace

from ..pots import Layer
from ..rake import take_rake
from ..state import Hand, Result
from ..terms import sentence
from .awarding import award, push
from .openers import carry_pot
from .showdown import ShowAll
from .stud import match_price


class LosersMatch(ShowAll):
    """The showdown of Guts: the best hand takes the pot, and each loser matches it.

    If nobody is in, the pot is carried.
    """

    def end(self, hand: Hand) -> None:
        if not hand.live:
            carry_pot(hand)
            return
        rake, (after_rake,) = take_rake(hand, [Layer(hand.pot, tuple(hand.live))])
        pot = award(hand, after_rake, place=0)
        stacks = list(push(hand, (pot,)))
        carry = 0
        sentences = [pot.explanation]
        for loser in sorted(set(hand.live) - {share.player for share in pot.shares}):
            price = match_price(hand, loser)
            stacks[loser] -= price
            carry += price
            hand.announce("match", loser, price)
            sentences.append(sentence(f"{hand.terms.name(loser)} must match the pot."))
        pots = (replace(pot, explanation=" ".join(sentences)),)
        hand.result = Result("settled", tuple(stacks), pots, carry=carry, rake=rake)
