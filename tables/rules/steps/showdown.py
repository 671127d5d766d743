"""The last step of a pot game: hands are shown or mucked, and each pot finds its winners."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ..errors import Illegal
from ..game import Step
from ..moves import BOARD, DEALER, Move, Offer, Verb
from ..pots import Layer, collect_bets, divide, layers
from ..rake import take_rake
from ..ranking import Ranked
from ..state import Hand, Pot, Result, Share
from ..terms import sentence
from .showing import known_show, show, show_offers, untabled

Ranker = Callable[[Hand, int], Ranked | None]


class ShowAll(Step):
    """Every hand that is still in is shown. A subclass says what then becomes of the money."""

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
    always_show: bool = False

    def offers(self, hand: Hand, who: int) -> tuple[Offer, ...]:
        muckers = [] if self._bar_to_mucking(hand) else [i for i in untabled(hand) if i >= 0]
        return show_offers(hand) + tuple(Offer("muck", Verb.MUCK, index) for index in muckers)

    def play(self, hand: Hand, move: Move) -> None:
        name = hand.terms.name(move.player)
        if move.verb != Verb.MUCK:
            super().play(hand, move)
        elif move.player not in untabled(hand):
            raise Illegal("illegal_action", sentence(f"{name} has no hand to muck."))
        elif bar := self._bar_to_mucking(hand):
            raise Illegal("illegal_action", sentence(f"{name} must show: {bar}."))
        else:
            hand.drop(move.player, "muck")

    def automatic(self, hand: Hand, who: int) -> Move:
        """Show the next hand, unless it is beaten and may stay private."""
        index = untabled(hand)[0]
        if index != BOARD and not self._bar_to_mucking(hand):
            rivals = [index, *(other for other in hand.live if hand.players[other].tabled)]
            if not any(index in best_hands(hand, rivals, rank) for rank in _rankers(hand)):
                return Move(Verb.MUCK, index)
        return super().automatic(hand, who)

    def end(self, hand: Hand) -> None:
        collect_bets(hand)  # The blinds are still out if a ruling ended the hand in the deal.
        rake, left = take_rake(hand, layers(hand))
        pots = tuple(award(hand, layer, place) for place, layer in enumerate(left))
        hand.result = Result("settled", push(hand, pots), pots, rake=rake)

    def _bar_to_mucking(self, hand: Hand) -> str | None:
        if self.always_show:
            return "in this game every hand is shown"
        if hand.terms.house["rulebook"] == "classic":
            return "under the classic rules every called hand is shown"
        if any(player.all_in for player in hand.players):
            return "every hand is shown when a player is all-in"
        return None


def best_hands(hand: Hand, players: list[int], rank: Ranker) -> dict[int, Ranked]:
    ranked = {index: found for index in players if (found := rank(hand, index))}
    best = max((found.value for found in ranked.values()), default=None)
    return {index: found for index, found in ranked.items() if found.value == best}


def push(hand: Hand, pots: tuple[Pot, ...]) -> tuple[int, ...]:
    """The stacks, once each share of these pots has been added to them."""
    stacks = [player.stack for player in hand.players]
    for share in (share for pot in pots for share in pot.shares):
        stacks[share.player] += share.amount
        hand.announce("win", share.player, share.amount)
    return tuple(stacks)


def award(hand: Hand, layer: Layer, place: int) -> Pot:
    """Each pot looks for its own high hand, and its own low, among its own players."""
    pot = f"side pot {place}" if place else "the main pot"
    shown = [i for i in layer.players if hand.players[i].live and hand.players[i].tabled]
    # A lone survivor may have won before the cards were all out.
    showdown = len(hand.live) > 1 or any(event.kind == "muck" for event in hand.events)
    compared = shown if showdown and hand.board.tabled else []
    halves = [best for rank in _rankers(hand) if (best := best_hands(hand, compared, rank))]
    if len(halves) == 2:
        parts = [
            _part(hand, halves[0], layer.amount - layer.amount // 2, f"the high half of {pot}"),
            _part(hand, halves[1], layer.amount // 2, "the low half"),
        ]
    else:
        parts = [
            _part(hand, halves[0] if halves else dict.fromkeys(layer.players), layer.amount, pot)
        ]
    shares = tuple(share for found, _ in parts for share in found)
    return Pot(layer.amount, layer.players, shares, " ".join(words for _, words in parts))


def _without_showing(winners: int) -> str:
    return "as the last player in it" if winners == 1 else "because all of its hands are dead"


def _rankers(hand: Hand) -> list[Ranker]:
    return [hand.game.rank, hand.game.low] if hand.game.low else [hand.game.rank]


def _part(
    hand: Hand, winners: Mapping[int, Ranked | None], amount: int, pot: str
) -> tuple[list[Share], str]:
    order, by_cards = list(winners), hand.game.odd_chips
    if by_cards and all(winners.values()):
        order = by_cards(hand, order)
    shares = [Share(index, part, winners[index]) for index, part in divide(amount, order).items()]
    names = " and ".join(hand.terms.name(index) for index in order)
    verb = "wins" if len(shares) == 1 else "divide"
    why = f"with {shares[0].hand.name}" if shares[0].hand else _without_showing(len(shares))
    odd = f" Odd chips go {'by card and suit' if by_cards else 'from the left of the button'}."
    return shares, sentence(f"{names} {verb} {pot} {why}.{odd if amount % len(shares) else ''}")
