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
    has_choices = True

    def begin(self, hand: Hand) -> None:
        hand.queue = tuple(hand.live)

    def waiting(self, hand: Hand) -> tuple[int, ...]:
        return hand.queue if len(hand.live) > 1 else ()

    def chose(self, hand: Hand, move: Move) -> None:
        hand.dequeue(move.player)
        hand.players[move.player].choice, hand.players[move.player].overdue = move.verb, False
        hand.announce("chose", move.player)


@dataclass(frozen=True)
class ChooseCards(Together):
    """Each puts so many cards aside, in order."""

    count: int
    verb: ClassVar[Verb]

    def by_default(self, cards: Cards) -> Cards:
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
    label = "pass"
    verb = Verb.PASS

    def by_default(self, cards: Cards) -> Cards:
        return tuple(sorted(cards, key=high_card_order)[: self.count])

    def end(self, hand: Hand) -> None:
        live = hand.live
        for giver, taker in zip(live, live[1:] + live[:1], strict=True):
            hand.players[taker].down += hand.players[giver].aside
        for player in hand.players:
            player.aside, player.choice = (), None
        hand.announce("passed")


class Set(ChooseCards):
    """The cards chosen become the hand, in that order. The rest are discarded."""

    label = "set"
    verb = Verb.SET

    def by_default(self, cards: Cards) -> Cards:
        """The best five, then the best five of the rest, and so on, with the weakest in front."""
        rows: Cards = ()
        while len(rows) < self.count:
            rows = best_wild(tuple(card for card in cards if card not in rows), "").cards + rows
        return rows

    def end(self, hand: Hand) -> None:
        for player in hand.players:
            if player.aside:
                player.discards, player.down, player.aside = player.down, player.aside, ()


class Declare(Together):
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
    """All turn their top card together. The dealer names each that the service does not know."""

    label = "turn_up"

    def begin(self, hand: Hand) -> None:
        hand.queue = tuple(i for i in hand.live if hand.players[i].down[0] == UNKNOWN)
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
    player.up, player.down = player.up + card, player.down[1:]
    hand.announce("turn_up", index, cards=card)
