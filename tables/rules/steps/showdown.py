"""The last step of a pot game: hands are shown or mucked, and each pot finds its winners."""

from ..errors import Illegal
from ..game import Step
from ..moves import BOARD, DEALER, Move, Offer, Verb
from ..pots import Layer, divide, layers
from ..state import Hand, Pot, Result, Share
from ..terms import sentence
from .showing import show, show_offers, untabled


class Showdown(Step):
    label = "showdown"

    def waiting(self, hand: Hand) -> tuple[int, ...]:
        return (DEALER,) if len(hand.live) > 1 and untabled(hand) else ()

    def offers(self, hand: Hand, who: int) -> tuple[Offer, ...]:
        muckers = [] if _bar_to_mucking(hand) else [i for i in untabled(hand) if i >= 0]
        return show_offers(hand) + tuple(Offer("muck", Verb.MUCK, index) for index in muckers)

    def play(self, hand: Hand, move: Move) -> None:
        name = hand.terms.name(move.player)
        if move.verb == Verb.SHOW:
            show(hand, move.player, move.cards)
        elif move.verb != Verb.MUCK:
            raise Illegal("illegal_action", "All the cards are out: it is the showdown.")
        elif move.player < 0 or move.player not in untabled(hand):
            raise Illegal("illegal_action", sentence(f"{name} has no hand to muck."))
        elif bar := _bar_to_mucking(hand):
            raise Illegal("illegal_action", sentence(f"{name} must show: {bar}."))
        else:
            hand.drop(move.player, "muck")

    def automatic(self, hand: Hand, who: int) -> Move:
        """Show the next hand, unless it is beaten and may stay private."""
        index = untabled(hand)[0]
        if index != BOARD and not _bar_to_mucking(hand):
            own = hand.game.rank(hand, index).value
            shown = (other for other in hand.live if hand.players[other].tabled)
            if any(hand.game.rank(hand, other).value > own for other in shown):
                return Move(Verb.MUCK, index)
        return Move(Verb.SHOW, index, cards=hand.holder(index).cards)

    def end(self, hand: Hand) -> None:
        pots = tuple(_award(hand, layer, place) for place, layer in enumerate(layers(hand)))
        stacks = [player.stack for player in hand.players]
        for share in (share for pot in pots for share in pot.shares):
            stacks[share.player] += share.amount
            hand.announce("win", share.player, share.amount)
        hand.result = Result("settled", tuple(stacks), pots)


def _bar_to_mucking(hand: Hand) -> str | None:
    if hand.terms.house["rulebook"] == "classic":
        return "under the classic rules every called hand is shown"
    if any(player.all_in for player in hand.players):
        return "every hand is shown when a player is all-in"
    return None


def _award(hand: Hand, layer: Layer, place: int) -> Pot:
    ranked = {
        index: hand.game.rank(hand, index)
        for index in layer.players
        if hand.players[index].live and hand.players[index].tabled and hand.board.tabled
    }
    best = max((hand_.value for hand_ in ranked.values()), default=None)
    winners = [index for index in ranked if ranked[index].value == best] or layer.players
    shares = tuple(
        Share(index, amount, ranked.get(index))
        for index, amount in divide(layer.amount, winners).items()
    )
    return Pot(layer.amount, layer.players, shares, _explain(hand, layer, place, shares))


def _explain(hand: Hand, layer: Layer, place: int, shares: tuple[Share, ...]) -> str:
    names = " and ".join(hand.terms.name(share.player) for share in shares)
    verb = "wins" if len(shares) == 1 else "divide"
    pot = f"side pot {place}" if place else "the main pot"
    why = f"with {shares[0].hand.name}" if shares[0].hand else "as the last player in it"
    odd = " Odd chips go from the dealer's left." if layer.amount % len(shares) else ""
    return sentence(f"{names} {verb} {pot} {why}.{odd}")
