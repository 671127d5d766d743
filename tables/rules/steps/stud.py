"""Steps that turn on the cards showing: the bring-in, extra cards, and matching the pot."""

from collections.abc import Callable
from dataclasses import dataclass

from ..cards import Card, Cards, known
from ..errors import Illegal, bad_setup
from ..game import Step
from ..moves import Move, Offer, Verb
from ..pots import layers
from ..ranking import Ranked
from ..state import Hand
from ..terms import Terms
from .betting import Bet, borrow, borrow_offers
from .dealing import Deal


def best_showing(rank: Callable[[Cards], Ranked]) -> Callable[[Hand], int]:
    """Return an opener for ``Bet`` that picks the best hand showing.

    On a tie it picks the one nearest the dealer's left.
    """

    def opener(hand: Hand) -> int:
        showing = {}
        for index in hand.live:
            up = known(hand.players[index].up)
            if up:
                showing[index] = rank(up).value
        return max(showing, key=lambda index: showing[index], default=0)

    return opener


def by_up_card(order: Callable[[Card], tuple[int, str]], *, highest: bool) -> Callable[[Hand], int]:
    """Return an opener for ``Bet`` that picks the lowest card showing, or the highest."""

    def opener(hand: Hand) -> int:
        showing = [
            (order(card), index) for index in hand.live for card in known(hand.players[index].up)
        ]
        if not showing:
            return 0
        _, first = max(showing) if highest else min(showing)
        return first

    return opener


class BringIn(Bet):
    """The first round of stud. Its opener must post the bring-in, or make a full bet."""

    stakes = ("bring_in", *Bet.stakes)

    def check(self, terms: Terms) -> None:
        super().check(terms)
        if not 0 < (terms.bring_in or 0) < (terms.small_bet or terms.min_bet or 0):
            raise bad_setup("Stud needs a bring_in that is less than the least bet.")

    def offers(self, hand: Hand, who: int) -> tuple[Offer, ...]:
        offers = super().offers(hand, who)
        if hand.round.price:
            return offers
        price = min(hand.terms.bring_in or 0, hand.players[who].stack)
        rest = (offer for offer in offers if offer.verb not in (Verb.FOLD, Verb.CHECK_OR_CALL))
        return (Offer("bring_in", Verb.BRING_IN, who, least=price, most=price), *rest)

    def play(self, hand: Hand, move: Move) -> None:
        if hand.round.price or move.verb in (Verb.BET_OR_RAISE, Verb.BORROW):
            super().play(hand, move)
        elif move.verb == Verb.BRING_IN:
            price = hand.terms.bring_in or 0
            hand.announce("bring_in", move.player, hand.wager(move.player, price))
            hand.round = hand.round._replace(price=price, incomplete=True)
            hand.queue = hand.queue[hand.queue.index(move.player) + 1 :]
        elif move.verb == Verb.TIMEOUT:
            super().play(hand, Move(Verb.FOLD, move.player))
        else:
            raise Illegal("illegal_action", "Post the bring-in, or make a full bet.")

    def automatic(self, hand: Hand, who: int) -> Move:
        # The system stakes nothing, so it folds, which the player could not. The next brings in.
        return super().automatic(hand, who) if hand.round.price else Move(Verb.TIMEOUT, who)


@dataclass(frozen=True)
class ExtraCard(Deal):
    """One more card, face down, for each player who was just dealt this rank face up."""

    rank: str = ""

    def begin(self, hand: Hand) -> None:
        for index in _just_dealt(hand, self.rank):
            hand.players[index].owed = "d"


@dataclass(frozen=True)
class MatchOrDrop(Step):
    """Whoever was just dealt one of these ranks face up must match the pot, or drop."""

    ranks: str

    label = "match"
    has_choices = True

    def begin(self, hand: Hand) -> None:
        hand.queue = _just_dealt(hand, self.ranks)

    def waiting(self, hand: Hand) -> tuple[int, ...]:
        owing = tuple(index for index in hand.queue if not hand.players[index].all_in)
        return owing[:1] if len(hand.live) > 1 else ()

    def offers(self, hand: Hand, who: int) -> tuple[Offer, ...]:
        offers = [Offer("drop", Verb.FOLD, who)]
        if _may_match(hand, who):
            price = match_price(hand, who)
            offers.append(Offer("match", Verb.MATCH, who, least=price, most=price))
        return (*offers, *borrow_offers(hand, who))

    def play(self, hand: Hand, move: Move) -> None:
        player = hand.players[move.player]
        if move.verb == Verb.BORROW:
            borrow(hand, move.player, move.amount)
            return
        if move.verb == Verb.FOLD:
            hand.drop(move.player, "drop")
        elif move.verb == Verb.MATCH and not _may_match(hand, move.player):
            raise Illegal("illegal_action", "Who has borrowed to bet cannot match for less.")
        elif move.verb == Verb.MATCH:
            price = match_price(hand, move.player)
            player.stack -= price
            player.dead += price
            hand.announce("match", move.player, price)
        else:
            raise Illegal("illegal_action", "Match the pot, or drop.")
        hand.queue = hand.queue[hand.queue.index(move.player) + 1 :]

    def automatic(self, hand: Hand, who: int) -> Move:
        return Move(Verb.FOLD, who)


def match_price(hand: Hand, who: int) -> int:
    """Return what matching the pot costs a player: the full match, or a shorter stack."""
    return min(_full_match(hand), hand.players[who].stack)


def _full_match(hand: Hand) -> int:
    """Return the size of the pot to be matched, within any cap.

    A side pot with one claimant has been won already, so it is not there to be matched.
    """
    pot = hand.pot - sum(side.amount for side in layers(hand)[1:] if len(side.players) == 1)
    cap: int = hand.terms.house["match_cap"] or pot
    return min(pot, cap)


def _may_match(hand: Hand, who: int) -> bool:
    """Return whether a player may match. One who has borrowed to bet must cover it in full."""
    return not hand.players[who].bound or hand.players[who].stack >= _full_match(hand)


def _just_dealt(hand: Hand, ranks: str) -> tuple[int, ...]:
    """Return the players whose latest up card is one of these ranks."""
    return tuple(index for index in hand.live if hand.players[index].up[-1][0] in ranks)
