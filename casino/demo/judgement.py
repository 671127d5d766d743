"""How a demo bot judges its cards. It goes by its own, and by those that everybody has seen."""

import random
from itertools import combinations

from tables.rules.cards import Cards
from tables.rules.ranking import Value, best_high
from tables.rules.state import Hand
from tables.rules.steps.dealing import Deal

_TRIALS = 30
_TRIALS_OF_A_DRAW = 12


def chance_to_win(hand: Hand, who: int, chance: random.Random) -> float:
    """Estimate how often a player would beat one opponent, by dealing the hand out at random."""
    rivals = [index for index in hand.live if index != who]
    to_come = [step for step in hand.game.steps[hand.step :] if isinstance(step, Deal)]
    own_to_come = sum(deal.down + deal.up for deal in to_come)
    board_to_come = sum(deal.board for deal in to_come)
    unseen = _unseen(hand, who)
    wins = 0
    for _ in range(_TRIALS):
        rival = chance.choice(rivals)
        imagined = hand.copy()
        rivals_down = len(hand.players[rival].down) + own_to_come
        cards = tuple(chance.sample(unseen, own_to_come + rivals_down + board_to_come))
        imagined.players[who].down += cards[:own_to_come]
        imagined.players[rival].down = cards[own_to_come : own_to_come + rivals_down]
        imagined.board.up += cards[own_to_come + rivals_down :]
        wins += hand.game.rank(imagined, who).value >= hand.game.rank(imagined, rival).value
    return wins / _TRIALS


def cards_to_discard(hand: Hand, who: int, counts: range, chance: random.Random) -> Cards:
    """Choose the discard after which a random draw most often beats a random hand."""
    held = hand.players[who].down
    unseen = _unseen(hand, who)
    imagined = hand.copy()

    def value(cards: Cards) -> Value:
        imagined.players[who].down = cards
        return hand.game.rank(imagined, who).value

    def draw(count: int) -> Cards:
        return tuple(chance.sample(unseen, count))

    # Whoever stays for the draw has a better hand than most.
    to_beat = [max(value(draw(len(held))) for _ in range(3)) for _ in range(_TRIALS)]

    def wins(discard: Cards) -> int:
        kept = tuple(card for card in held if card not in discard)
        made = [value(kept + draw(len(discard))) for _ in range(_TRIALS_OF_A_DRAW)]
        return sum(ours > theirs for ours in made for theirs in to_beat)

    return max((each for count in counts for each in combinations(held, count)), key=wins)


def cards_to_pass(hand: Hand, who: int, count: int) -> Cards:
    """Choose the cards that add least to a player's best hand."""
    held = hand.players[who].down
    best = best_high(held).cards
    worst_first = [card for card in held if card not in best] + list(reversed(best))
    return tuple(worst_first[:count])


def _unseen(hand: Hand, who: int) -> list[str]:
    """List the cards that, for all this player knows, could be anywhere."""
    own = hand.players[who]
    seen = {*own.down, *own.discards, *(card for holder in hand.holders for card in holder.up)}
    return [card for card in hand.game.pack if card not in seen]
