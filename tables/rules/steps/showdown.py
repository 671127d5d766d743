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
        if self._why_cannot_muck(hand):
            return offers
        players = [index for index in untabled(hand) if index >= 0]
        return offers + tuple(Offer("muck", Verb.MUCK, index) for index in players)

    def play(self, hand: Hand, move: Move) -> None:
        name = hand.terms.name(move.player)
        if move.verb != Verb.MUCK:
            super().play(hand, move)
        elif move.player not in untabled(hand):
            raise Illegal("illegal_action", sentence(f"{name} has no hand to muck."))
        elif reason := self._why_cannot_muck(hand):
            raise Illegal("illegal_action", sentence(f"{name} must show: {reason}."))
        else:
            hand.drop(move.player, "muck")

    def automatic(self, hand: Hand, who: int) -> Move:
        """Show the next hand, unless it is beaten and may stay private."""
        index = untabled(hand)[0]
        if index != BOARD and not self._why_cannot_muck(hand):
            rivals = [index, *(other for other in hand.live if hand.players[other].tabled)]
            if not any(index in best_hands(hand, rivals, rank) for rank in _rankers(hand)):
                return Move(Verb.MUCK, index)
        return super().automatic(hand, who)

    def end(self, hand: Hand) -> None:
        collect_bets(hand)  # The blinds are still out if a ruling ended the hand in the deal.
        rake, left = take_rake(hand, layers(hand))
        pots = tuple(award(hand, layer, place) for place, layer in enumerate(left))
        hand.result = Result("settled", push(hand, pots), pots, rake=rake)

    def _why_cannot_muck(self, hand: Hand) -> str | None:
        """Return the reason why no hand may be mucked, if there is one."""
        if self.always_show:
            return "in this game every hand is shown"
        if hand.terms.house["rulebook"] == "classic":
            return "under the classic rules every called hand is shown"
        if any(player.all_in for player in hand.players):
            return "every hand is shown when a player is all-in"
        return None


def best_hands(hand: Hand, players: list[int], rank: Ranker) -> dict[int, Ranked]:
    """Return the best hand among these players, by player. Where hands tie, return them all."""
    ranked = {}
    for index in players:
        found = rank(hand, index)
        if found:
            ranked[index] = found
    best = max((found.value for found in ranked.values()), default=None)
    return {index: found for index, found in ranked.items() if found.value == best}


def push(hand: Hand, pots: tuple[Pot, ...]) -> tuple[int, ...]:
    """Announce each share of these pots, and return the stacks with the shares added."""
    stacks = [player.stack for player in hand.players]
    for pot in pots:
        for share in pot.shares:
            stacks[share.player] += share.amount
            hand.announce("win", share.player, share.amount)
    return tuple(stacks)


def award(hand: Hand, layer: Layer, place: int) -> Pot:
    """Decide who wins one pot. ``place`` is 0 for the main pot, and then counts the side pots.

    Each pot looks for its own high hand, and its own low, among its own players.
    """
    pot = f"side pot {place}" if place else "the main pot"
    shown = [
        index for index in layer.players if hand.players[index].live and hand.players[index].tabled
    ]
    # A lone survivor may have won before the cards were all out.
    showdown = len(hand.live) > 1 or any(event.kind == "muck" for event in hand.events)
    compared = shown if showdown and hand.board.tabled else []
    best_by_ranking = [best_hands(hand, compared, rank) for rank in _rankers(hand)]
    halves = [best for best in best_by_ranking if best]
    if len(halves) == 2:
        high, low = halves
        low_amount = layer.amount // 2  # The odd chip goes to the high half.
        high_amount = layer.amount - low_amount
        high_shares, high_words = _share_out(hand, high, high_amount, f"the high half of {pot}")
        low_shares, low_words = _share_out(hand, low, low_amount, "the low half")
        shares = high_shares + low_shares
        explanation = f"{high_words} {low_words}"
    else:
        winners = halves[0] if halves else dict.fromkeys(layer.players)
        shares, explanation = _share_out(hand, winners, layer.amount, pot)
    return Pot(layer.amount, layer.players, tuple(shares), explanation)


def _without_showing(winners: int) -> str:
    """Explain why a pot goes to its players with no hands compared."""
    return "as the last player in it" if winners == 1 else "because all of its hands are dead"


def _rankers(hand: Hand) -> list[Ranker]:
    """Return the game's ranking, followed by its low ranking if it has one."""
    return [hand.game.rank, hand.game.low] if hand.game.low else [hand.game.rank]


def _share_out(
    hand: Hand, winners: Mapping[int, Ranked | None], amount: int, pot: str
) -> tuple[list[Share], str]:
    """Divide a pot, or half of one, among its winners. Return the shares and an explanation."""
    order = list(winners)
    by_cards = hand.game.odd_chips
    if by_cards and all(winners.values()):
        order = by_cards(hand, order)
    shares = [Share(index, part, winners[index]) for index, part in divide(amount, order).items()]
    names = " and ".join(hand.terms.name(index) for index in order)
    verb = "wins" if len(shares) == 1 else "divide"
    why = f"with {shares[0].hand.name}" if shares[0].hand else _without_showing(len(shares))
    explanation = sentence(f"{names} {verb} {pot} {why}.")
    if amount % len(shares):
        how = "by card and suit" if by_cards else "from the left of the button"
        explanation += f" Odd chips go {how}."
    return shares, explanation
