"""Choices that all make at once: nobody learns another's until the last is in."""

from dataclasses import dataclass
from typing import ClassVar

from ..cards import UNKNOWN, Cards, high_card_order
from ..errors import Illegal
from ..game import Step
from ..moves import DEALER, Move, Offer, Verb
from ..state import Hand
from ..wild import best_wild
from .dealing import admit_cards, count_cards, take


class Together(Step):
    """A step in which every player still in makes one secret choice, in any order."""

    has_choices = True

    def begin(self, hand: Hand) -> None:
        hand.queue = tuple(hand.live)

    def waiting(self, hand: Hand) -> tuple[int, ...]:
        return hand.queue if len(hand.live) > 1 else ()

    def chose(self, hand: Hand, move: Move) -> None:
        """Record a player's choice, and tell the table only that one was made."""
        hand.dequeue(move.player)
        player = hand.players[move.player]
        player.choice = move.verb
        player.overdue = False
        hand.announce("chose", move.player)


@dataclass(frozen=True)
class ChooseCards(Together):
    """A step in which each player puts ``count`` cards aside, in order."""

    count: int
    verb: ClassVar[Verb]

    def by_default(self, cards: Cards) -> Cards:
        """Return the cards that the system chooses for a player whose clock runs out."""
        raise NotImplementedError

    def offers(self, hand: Hand, who: int) -> tuple[Offer, ...]:
        dead = (Offer("dead", Verb.DEAD, who),) if hand.players[who].overdue else ()
        return (Offer(self.verb.value, self.verb, who, cards=self.count), *dead)

    def play(self, hand: Hand, move: Move) -> None:
        if move.verb == Verb.TIMEOUT:
            hand.players[move.player].overdue = True
            return
        if move.verb == Verb.DEAD:
            hand.dequeue(move.player)
            hand.drop(move.player, "dead")
            return
        if move.verb != self.verb or len(move.cards) != self.count:
            code = "wrong_card_count" if move.verb == self.verb else "illegal_action"
            raise Illegal(code, f"Each player must now {self.verb} {count_cards(self.count)}.")
        take(hand, move.player, move.cards)
        self.chose(hand, move)

    def automatic(self, hand: Hand, who: int) -> Move:
        cards = hand.players[who].down
        if UNKNOWN in cards:
            return Move(Verb.TIMEOUT, who)  # It can only alert the dealer.
        return Move(self.verb, who, cards=self.by_default(cards))


class Pass(ChooseCards):
    """A pass of ``count`` cards by each player to the next on the left who is still in."""

    label = "pass"
    verb = Verb.PASS

    def by_default(self, cards: Cards) -> Cards:
        return tuple(sorted(cards, key=high_card_order)[: self.count])

    def end(self, hand: Hand) -> None:
        live = hand.live
        for giver, taker in zip(live, live[1:] + live[:1], strict=True):
            hand.players[taker].down += hand.players[giver].aside
        for player in hand.players:
            player.aside = ()
            player.choice = None
        hand.announce("passed")


class Set(ChooseCards):
    """The setting of hands: the cards chosen become the hand, in order. The rest are discarded."""

    label = "set"
    verb = Verb.SET

    def by_default(self, cards: Cards) -> Cards:
        """Choose the best five, then the best five of the rest, and so on, the weakest in front."""
        rows: Cards = ()
        while len(rows) < self.count:
            rest = tuple(card for card in cards if card not in rows)
            rows = best_wild(rest, wild_ranks="").cards + rows
        return rows

    def end(self, hand: Hand) -> None:
        for player in hand.players:
            if player.aside:
                player.discards = player.down
                player.down = player.aside
                player.aside = ()


class Declare(Together):
    """A declaration of in or out, by all at once."""

    label = "declare"

    def offers(self, hand: Hand, who: int) -> tuple[Offer, ...]:
        return (Offer("out", Verb.FOLD, who), Offer("in", Verb.CHECK_OR_CALL, who))

    def play(self, hand: Hand, move: Move) -> None:
        if move.verb not in (Verb.FOLD, Verb.CHECK_OR_CALL):
            raise Illegal("illegal_action", "Declare in or out.")
        self.chose(hand, move)

    def automatic(self, hand: Hand, who: int) -> Move:
        return Move(Verb.FOLD, who)

    def end(self, hand: Hand) -> None:
        for index in hand.live:
            if hand.players[index].choice == Verb.FOLD:
                hand.drop(index, "out")
            else:
                hand.announce("in", index)


class TurnUp(Step):
    """A step in which all turn their top card together.

    The dealer names each card that the service does not know.
    """

    label = "turn_up"

    def begin(self, hand: Hand) -> None:
        hand.queue = tuple(index for index in hand.live if hand.players[index].down[0] == UNKNOWN)
        for index in hand.live:
            if index not in hand.queue:
                _turn_up(hand, index, hand.players[index].down[:1])

    def waiting(self, hand: Hand) -> tuple[int, ...]:
        return (DEALER,) if hand.queue else ()

    def offers(self, hand: Hand, who: int) -> tuple[Offer, ...]:
        return tuple(Offer("turn_up", Verb.TURN_UP, index, cards=1) for index in hand.queue)

    def play(self, hand: Hand, move: Move) -> None:
        if move.verb != Verb.TURN_UP or move.player not in hand.queue:
            names = " and ".join(map(hand.terms.name, hand.queue))
            raise Illegal("illegal_action", f"The card that is turned must be named for {names}.")
        if len(move.cards) != 1 or UNKNOWN in move.cards:
            raise Illegal("cards_required", "Name the one card that is turned.")
        admit_cards(hand, move.cards, move.player)
        _turn_up(hand, move.player, move.cards)
        hand.dequeue(move.player)


def _turn_up(hand: Hand, index: int, card: Cards) -> None:
    player = hand.players[index]
    player.up += card
    player.down = player.down[1:]
    hand.announce("turn_up", index, cards=card)
