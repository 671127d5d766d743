"""What a side bet at fixed odds gives the house. It goes by the player's own cards alone."""

from collections.abc import Sequence
from fractions import Fraction

from ..bank import SideBet
from .counting import Counts
from .pricing import Odds, Outcome


def price_side_bet(counts: Counts, bet: SideBet, pays: Sequence[int]) -> Odds:
    """Return the odds of a stake of one, over every hand, for a player who calls with any winner.

    ``pays`` is a version of the game's pay table.
    """
    house = counts.game.the_bank.odds_by_option(pays)
    hands = counts.hands_by_class
    nets = {name: Fraction(bet.pays.odds_for(house, name) or -1) for name in hands}
    wins = [Outcome(f"wins_with_{name}", hands[name], net) for name, net in nets.items() if net > 0]
    loses = Outcome("loses", hands.total() - sum(win.deals for win in wins), Fraction(-1))
    by_class = {name: net * hands[name] / hands.total() for name, net in nets.items()}
    return Odds((*reversed(wins), loses), covariance=0.0, net_by_class=by_class)


def covariance_with(counts: Counts, first: Odds, side_bet: Odds) -> Fraction:
    """Return the covariance of one seat's results on a wager and on a side bet.

    They are far from independent, as a good hand wins both.
    """
    hands = counts.hands_by_class
    together = Fraction()
    for name, ways in hands.items():
        side_bet_wins = side_bet.net_by_class[name] * hands.total() / ways
        together += first.net_by_class[name] * side_bet_wins
    return together - first.house_edge * side_bet.house_edge
