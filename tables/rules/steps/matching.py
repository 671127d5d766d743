"""A showdown whose losers match the pot, and so make the next one."""

from dataclasses import replace

from ..pots import Layer
from ..rake import take_rake
from ..state import Hand, Result
from ..terms import sentence
from .openers import carry_pot
from .showdown import ShowAll, award, push
from .stud import match_price


class LosersMatch(ShowAll):
    def end(self, hand: Hand) -> None:
        if not hand.live:
            carry_pot(hand)
            return
        rake, (left,) = take_rake(hand, [Layer(hand.pot, tuple(hand.live))])
        pot = award(hand, left, 0)
        stacks, carry, told = list(push(hand, (pot,))), 0, [pot.explanation]
        for loser in sorted(set(hand.live) - {share.player for share in pot.shares}):
            price = match_price(hand, loser)
            stacks[loser] -= price
            carry += price
            hand.announce("match", loser, price)
            told.append(sentence(f"{hand.terms.name(loser)} must match the pot."))
        pots = (replace(pot, explanation=" ".join(told)),)
        hand.result = Result("settled", tuple(stacks), pots, carry=carry, rake=rake)
