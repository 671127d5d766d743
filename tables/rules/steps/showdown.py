"""The last step of a pot game: hands are shown or mucked, and each pot finds its winners."""

from dataclasses import dataclass

from ..errors import Illegal
from ..game import Step
from ..moves import BOARD, DEALER, Move, Offer, Verb
from ..pots import collect_bets, layers
from ..promotions.drop import may_be_a_bad_beat, take_drop
from ..rake import take_rake
from ..state import Hand, Pot, Result
from ..terms import sentence
from .awarding import award_on_each_board, best_hands, push, rankers
from .showing import known_show, show, show_offers, untabled


class ShowAll(Step):
    """A showdown in which every hand is shown. A subclass says what then becomes of the money."""

    label = "showdown"

    def waiting(self, hand: Hand) -> tuple[int, ...]:
        return (DEALER,) if len(hand.live) > 1 and untabled(hand) else ()

    def offers(self, hand: Hand, who: int) -> tuple[Offer, ...]:
        return show_offers(hand)

    def play(self, hand: Hand, move: Move) -> None:
        if move.verb != Verb.SHOW:
            raise Illegal("illegal_action", "It is the showdown, and every hand must be shown.")
        show(hand, move.player, move.cards)

    def automatic(self, hand: Hand, who: int) -> Move:
        holder = untabled(hand)[0]
        return Move(Verb.SHOW, holder, cards=hand.holder(holder).cards)

    def implied(self, hand: Hand) -> Move | None:
        return known_show(hand)


@dataclass(frozen=True)
class Showdown(ShowAll):
    """The usual showdown: hands are shown or mucked, and each pot is raked and awarded."""

    always_show: bool = False

    def offers(self, hand: Hand, who: int) -> tuple[Offer, ...]:
        offers = show_offers(hand)
        if self.why_cannot_muck(hand):
            return offers
        players = [index for index in untabled(hand) if index >= 0]
        return offers + tuple(Offer("muck", Verb.MUCK, index) for index in players)

    def play(self, hand: Hand, move: Move) -> None:
        name = hand.terms.name(move.player)
        if move.verb != Verb.MUCK:
            super().play(hand, move)
        elif move.player not in untabled(hand):
            raise Illegal("illegal_action", sentence(f"{name} has no hand to muck."))
        elif reason := self.why_cannot_muck(hand):
            raise Illegal("illegal_action", sentence(f"{name} must show: {reason}."))
        else:
            hand.drop(move.player, "muck")

    def automatic(self, hand: Hand, who: int) -> Move:
        """Show the next hand, unless it is beaten and may stay private."""
        index = untabled(hand)[0]
        may_muck = index != BOARD and not self.why_cannot_muck(hand)
        if may_muck and _is_beaten(hand, index) and not may_be_a_bad_beat(hand, index):
            return Move(Verb.MUCK, index)
        return super().automatic(hand, who)

    def end(self, hand: Hand) -> None:
        collect_bets(hand)  # The blinds are still out if a ruling ended the hand in the deal.
        rake, left = take_rake(hand, layers(hand))
        drop, left = take_drop(hand, rake, left)
        pots: tuple[Pot, ...] = ()
        for place, layer in enumerate(left):
            pots += award_on_each_board(hand, layer, place)
        hand.result = Result("settled", push(hand, pots), pots, rake=rake, promotional_drop=drop)

    def why_cannot_muck(self, hand: Hand) -> str | None:
        """Return the reason why no hand may be mucked, if there is one."""
        if self.always_show:
            return "in this game every hand is shown"
        if hand.terms.house["rulebook"] == "classic":
            return "under the classic rules every called hand is shown"
        if all_in_is_shown(hand) and any(player.all_in for player in hand.players):
            return "every hand is shown when a player is all-in"
        return None


def all_in_is_shown(hand: Hand) -> bool:
    """Return whether every hand must be shown once a player is all-in."""
    return hand.terms.rule_set.all_in_shows_all or bool(hand.terms.house.get("show_all_in"))


def _is_beaten(hand: Hand, index: int) -> bool:
    """Return whether the hands already shown leave a player no part of any pot, on any board."""
    contests = [layer.players for layer in layers(hand) if index in layer.players]
    for players in contests or [tuple(hand.live)]:
        rivals = [index, *(other for other in players if hand.players[other].tabled)]
        for on_board in hand.on_each_board():
            if any(index in best_hands(on_board, rivals, rank) for rank in rankers(hand)):
                return False
    return True
