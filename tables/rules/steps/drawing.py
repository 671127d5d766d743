"""The draw: each in turn discards, and is dealt as many cards again."""

from dataclasses import dataclass

from ..cards import Cards, known, unseen
from ..errors import HiddenClash, Illegal
from ..moves import DEALER, Move, Offer, Verb
from ..state import Hand
from . import end_of_pack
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
        if len(hand.live) < 2:
            return due
        # One who kept no card has none to give up until the draw has been served.
        oversized = tuple(
            index
            for index in hand.live
            if 0 < _extra_cards(hand, index) <= len(hand.players[index].down)
        )
        if hand.terms.rule_set.extra_cards_go_last:
            return due or oversized[:1]
        return due + oversized

    def offers(self, hand: Hand, who: int) -> tuple[Offer, ...]:
        if who == DEALER:
            return super().offers(hand, who)
        if who not in hand.queue:
            return (Offer("discard", Verb.DISCARD, who, cards=_extra_cards(hand, who)),)
        most = len(hand.players[who].down)
        return (
            Offer("stand_pat", Verb.DISCARD, who),
            Offer("discard", Verb.DISCARD, who, cards=most),
        )

    def play(self, hand: Hand, move: Move) -> None:
        who = move.player
        if move.verb == Verb.DEAL:
            if self.burn and hand.last_deal != hand.step:
                end_of_pack.burn(hand)
            if len(move.cards) <= len(hand.holder(who).owed):
                end_of_pack.take_from_pack(hand, who, move.cards)
            give(hand, who, move.cards, "draw")
            if hand.opening and hand.opening.player == who:
                hand.opening = hand.opening._replace(drawn=hand.opening.drawn + move.cards)
        elif move.verb != Verb.DISCARD:
            waited_for = "There are cards to be dealt." if owed(hand) else "Discard, or stand pat."
            raise Illegal("illegal_action", f"It is the draw. {waited_for}")
        elif who in hand.queue:
            discard(hand, who, move.cards, len(move.cards))
        elif len(move.cards) == _extra_cards(hand, who):
            _discard_extra(hand, who, move.cards)
        else:
            extra = count_cards(_extra_cards(hand, who))
            raise Illegal("wrong_card_count", f"Too many were asked for: discard {extra}.")

    def automatic(self, hand: Hand, who: int) -> Move:
        if who in hand.queue:
            return Move(Verb.DISCARD, who)
        down = hand.players[who].down
        kept = down[: len(down) - unseen_drawn_cards(hand, who)]
        return Move(Verb.DISCARD, who, cards=kept[-_extra_cards(hand, who) :])

    def end(self, hand: Hand) -> None:
        for player in hand.players:
            player.discards += player.aside
            player.aside = ()


def hand_size(hand: Hand) -> int:
    """Return how many down cards each player gets in the game's first deal."""
    return next(step.down for step in hand.game.steps if isinstance(step, Deal))


def _extra_cards(hand: Hand, who: int) -> int:
    """Return how many cards too many a player has, counting those that are still to be served."""
    player = hand.players[who]
    return max(0, len(player.down) + len(player.owed) - hand_size(hand))


def unseen_drawn_cards(hand: Hand, who: int) -> int:
    """Return how many of a player's last cards lie unseen until the extra ones are discarded."""
    player = hand.players[who]
    if not player.asked or hand.terms.rule_set.extra_cards_go_last:
        return 0
    served = player.asked - len(player.owed)
    # One who kept too few cards to discard from has to give up a drawn one.
    return served if 0 < _extra_cards(hand, who) <= len(player.down) - served else 0


def _discard_extra(hand: Hand, who: int, cards: Cards) -> None:
    """Take the cards that a player asked too many for: from those kept, never from those drawn."""
    player = hand.players[who]
    drawn: Cards = ()
    if not hand.terms.rule_set.may_discard_drawn_card:
        drawn = player.down[len(player.down) - unseen_drawn_cards(hand, who) :]
    if set(known(cards)) & set(drawn):
        raise HiddenClash("An extra card comes from those kept, not those drawn.", "wrong_cards")
    player.down = player.down[: len(player.down) - len(drawn)]
    take(hand, who, cards)
    player.down += drawn
    player.asked = None
    hand.announce("discard_extra", who)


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
