"""A showdown whose losers match the pot, and so make the next one."""

from dataclasses import replace

from ..chips import round_down
from ..house import MAX_AMOUNT
from ..pots import Layer
from ..rake import take_rake
from ..state import Hand, Result
from ..terms import Terms, sentence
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


def cap_the_match(terms: Terms) -> Terms:
    """Return the terms, with a ``match_cap`` if the matches could be more than a hand can hold."""
    losers = len(terms.stacks) - 1
    most = max(terms.chip, round_down(MAX_AMOUNT // losers, terms.chip))
    pot = terms.carried + sum(terms.antes)
    if min(pot, terms.house.get("match_cap") or pot) <= most:
        return terms
    return replace(terms, house={**terms.house, "match_cap": most})
