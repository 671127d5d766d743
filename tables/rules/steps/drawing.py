"""The draw: each in turn discards, and is dealt as many cards again."""

from dataclasses import dataclass

from ..cards import Cards, unseen
from ..errors import Illegal
from ..moves import DEALER, Move, Offer, Verb
from ..state import Hand
from .dealing import Deal, count_cards, give, owed, take


@dataclass(frozen=True)
class Draw(Deal):
    """A draw, in which each player in turn discards or stands pat.

    Replacements may follow each discard, or all of them.
    """

    label = "draw"
    has_choices = True

    def begin(self, hand: Hand) -> None:
        hand.queue = tuple(hand.live)
        for player in hand.players:
            player.asked = None

    def waiting(self, hand: Hand) -> tuple[int, ...]:
        due = hand.queue[:1] + super().waiting(hand)
        oversized = tuple(index for index in hand.live if _extra_cards(hand, index))
        if due:
            return due
        return oversized[:1] if len(hand.live) > 1 else ()

    def offers(self, hand: Hand, who: int) -> tuple[Offer, ...]:
        if who == DEALER:
            return super().offers(hand, who)
        if not hand.queue:
            return (Offer("discard", Verb.DISCARD, who, cards=_extra_cards(hand, who)),)
        most = len(hand.players[who].down)
        return (
            Offer("stand_pat", Verb.DISCARD, who),
            Offer("discard", Verb.DISCARD, who, cards=most),
        )

    def play(self, hand: Hand, move: Move) -> None:
        who = move.player
        if move.verb == Verb.DEAL:
            give(hand, who, move.cards, "draw")
            if hand.opening and hand.opening.player == who:
                hand.opening = hand.opening._replace(drawn=hand.opening.drawn + move.cards)
        elif move.verb != Verb.DISCARD:
            waited_for = "There are cards to be dealt." if owed(hand) else "Discard, or stand pat."
            raise Illegal("illegal_action", f"It is the draw. {waited_for}")
        elif hand.queue:
            discard(hand, who, move.cards, len(move.cards))
        elif len(move.cards) == _extra_cards(hand, who):
            take(hand, who, move.cards)
            hand.players[who].asked = None
            hand.announce("discard_extra", who)
        else:
            extra = count_cards(_extra_cards(hand, who))
            raise Illegal("wrong_card_count", f"Too many were asked for: discard {extra}.")

    def automatic(self, hand: Hand, who: int) -> Move:
        extra = () if hand.queue else hand.players[who].down[hand_size(hand) :]
        return Move(Verb.DISCARD, who, cards=extra)

    def end(self, hand: Hand) -> None:
        for player in hand.players:
            player.discards += player.aside
            player.aside = ()


def hand_size(hand: Hand) -> int:
    """Return how many down cards each player gets in the game's first deal."""
    return next(step.down for step in hand.game.steps if isinstance(step, Deal))


def _extra_cards(hand: Hand, who: int) -> int:
    """Return how many cards too many a player holds."""
    return max(0, len(hand.players[who].down) - hand_size(hand))


def discard(hand: Hand, who: int, cards: Cards, asked: int) -> None:
    """Take a player's discards, and note that ``asked`` cards are owed in their place."""
    player = hand.players[who]
    if len(cards) > len(player.down):
        raise Illegal("wrong_card_count", f"At most {len(player.down)} cards can be drawn.")
    take(hand, who, cards)
    player.owed = "d" * asked
    player.asked = asked
    hand.announce("discard" if cards else "stand_pat", who, cards=unseen(len(cards)))
    hand.queue = hand.queue[1:]


def correct_draw(hand: Hand, who: int, asked: int) -> None:
    """Change how many cards a player asked for, reopening the draw if it has just ended."""
    player = hand.players[who]
    served = (player.asked or 0) - len(player.owed)
    kept = len(player.down) - max(0, served - asked)
    player.discards += player.down[kept:]
    player.down = player.down[:kept]
    player.owed = "d" * max(0, asked - served)
    player.asked = asked
    while hand.current.label != "draw":
        hand.step -= 1
        hand.queue = ()
    hand.announce("ask", who)
