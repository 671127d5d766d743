"""The draw: each in turn discards, and is dealt as many cards again."""

from dataclasses import dataclass, replace

from ..cards import unseen
from ..errors import Illegal
from ..moves import DEALER, Move, Offer, Verb
from ..state import Hand
from .dealing import Deal, give, owed, take


@dataclass(frozen=True)
class Draw(Deal):
    """Replacements may follow each discard, or all of them."""

    label = "draw"
    has_choices = True

    def begin(self, hand: Hand) -> None:
        hand.queue = tuple(hand.live)

    def waiting(self, hand: Hand) -> tuple[int, ...]:
        return hand.queue[:1] + super().waiting(hand)

    def offers(self, hand: Hand, who: int) -> tuple[Offer, ...]:
        if who == DEALER:
            return super().offers(hand, who)
        most = len(hand.players[who].down)
        return (
            Offer("stand_pat", Verb.DISCARD, who),
            Offer("discard", Verb.DISCARD, who, cards=most),
        )

    def play(self, hand: Hand, move: Move) -> None:
        if move.verb == Verb.DEAL:
            give(hand, move.player, move.cards, "draw")
            if hand.opening and hand.opening.player == move.player:
                hand.opening = replace(hand.opening, drawn=hand.opening.drawn + move.cards)
            return
        if move.verb != Verb.DISCARD:
            waited_for = "There are cards to be dealt." if owed(hand) else "Discard, or stand pat."
            raise Illegal("illegal_action", f"It is the draw. {waited_for}")
        player, count = hand.players[move.player], len(move.cards)
        if count > len(player.down):
            raise Illegal("wrong_card_count", f"At most {len(player.down)} cards can be drawn.")
        take(hand, move.player, move.cards)
        player.owed = "d" * count
        hand.announce("discard" if count else "stand_pat", move.player, cards=unseen(count))
        hand.queue = hand.queue[1:]

    def automatic(self, hand: Hand, who: int) -> Move:
        return Move(Verb.DISCARD, who)

    def end(self, hand: Hand) -> None:
        for player in hand.players:
            player.discards, player.aside = player.discards + player.aside, ()
