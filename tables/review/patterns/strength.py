"""How strong a player's cards look to that player, by the game's own ranking."""

import random

from ...rules.cards import UNKNOWN, Cards
from ...rules.ranking import Value
from ...rules.state import Hand

_RIVALS = 30


class Strengths:
    """The strengths of the hands in one round of betting. Cards still to come are not counted."""

    def __init__(self, hand: Hand, chance: random.Random) -> None:
        self._hand = hand.copy()
        self._hand.board.down = ()
        self._chance = chance
        face_up = {card for holder in hand.holders for card in holder.up}
        self._unseen = [card for card in hand.game.pack if card not in face_up]
        self._rivals: dict[tuple[Cards, int], list[tuple[Cards, Value]]] = {}

    def of(self, who: int, rival: int) -> float | None:
        """Return the share of the hands that a rival might hold which a player's cards beat.

        Return ``None`` if the cards have not been entered, or make no hand yet. A low hand in a
        high-low game is neither weak nor strong, unless it is strong for high as well.
        """
        hand = self._hand
        own = hand.players[who]
        if UNKNOWN in own.cards + hand.board.up + hand.players[rival].up:
            return None
        try:
            value = hand.game.rank(hand, who).value
        except ValueError:  # Too few cards for this game's ranking, as in Omaha before the flop.
            return None
        held = set(own.down)
        possible = [theirs for down, theirs in self._imagine(rival) if held.isdisjoint(down)]
        beaten = sum(value > theirs for theirs in possible)
        tied = sum(value == theirs for theirs in possible)
        share = (beaten + (tied + 1) / 2) / (len(possible) + 1)
        has_a_low = hand.game.low and hand.game.low(hand, who)
        return max(share, 2 / 3) if has_a_low else share

    def _imagine(self, rival: int) -> list[tuple[Cards, Value]]:
        """Deal a rival's hidden cards at random, and rank each deal. Like rivals share them."""
        player = self._hand.players[rival]
        shape = (player.up, len(player.down))
        if shape not in self._rivals:
            imagined = self._hand.copy()
            deals = []
            for _ in range(_RIVALS):
                down = tuple(self._chance.sample(self._unseen, len(player.down)))
                imagined.players[rival].down = down
                deals.append((down, imagined.game.rank(imagined, rival).value))
            self._rivals[shape] = deals
        return self._rivals[shape]
