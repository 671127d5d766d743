"""Deciding who wins each pot, and dividing it among them."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from ..pots import Layer, divide, halve
from ..ranking import Ranked
from ..state import Hand, Pot, Share
from ..terms import sentence

Ranker = Callable[[Hand, int], Ranked | None]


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


def award_on_each_board(hand: Hand, layer: Layer, place: int) -> tuple[Pot, ...]:
    """Decide a pot. In a hand that is run twice it is halved, with the odd chip to the first."""
    contested = len([index for index in layer.players if hand.players[index].live]) > 1
    if not (hand.first_board and (contested or _compared(hand, layer))):
        return (award(hand, layer, place),)
    halves = halve(layer.amount, hand.terms.chip)
    pots = []
    for name, on_board, half in zip(("First", "Second"), hand.on_each_board(), halves, strict=True):
        pot = award(on_board, replace(layer, amount=half), place)
        pots.append(replace(pot, explanation=f"{name} board: {pot.explanation}"))
    return tuple(pots)


def award(hand: Hand, layer: Layer, place: int) -> Pot:
    """Decide who wins one pot. ``place`` is 0 for the main pot, and then counts the side pots.

    Each pot looks for its own high hand, and its own low, among its own players.
    """
    pot = f"side pot {place}" if place else "the main pot"
    compared = _compared(hand, layer)
    best_by_ranking = [best_hands(hand, compared, rank) for rank in rankers(hand)]
    halves = [best for best in best_by_ranking if best]
    if len(halves) == 2:
        high, low = halves
        high_amount, low_amount = halve(layer.amount, hand.terms.chip)
        high_shares, high_words = _share_out(hand, high, high_amount, f"the high half of {pot}")
        low_shares, low_words = _share_out(hand, low, low_amount, "the low half")
        shares = high_shares + low_shares
        explanation = f"{high_words} {low_words}"
    else:
        winners = halves[0] if halves else dict.fromkeys(layer.players)
        shares, explanation = _share_out(hand, winners, layer.amount, pot)
    return Pot(layer.amount, layer.players, tuple(shares), explanation)


def _compared(hand: Hand, layer: Layer) -> list[int]:
    """List the players whose hands are ranked for a pot: those who showed down for it."""
    shown = [
        index for index in layer.players if hand.players[index].live and hand.players[index].tabled
    ]
    # A lone survivor may have won before the cards were all out.
    showdown = len(hand.live) > 1 or any(event.kind == "muck" for event in hand.events)
    return shown if showdown and hand.board.tabled else []


def _without_showing(winners: int) -> str:
    """Explain why a pot goes to its players with no hands compared."""
    return "as the last player in it" if winners == 1 else "because all of its hands are dead"


def rankers(hand: Hand) -> list[Ranker]:
    """Return the game's ranking, followed by its low ranking if it has one."""
    return [hand.game.rank, hand.game.low] if hand.game.low else [hand.game.rank]


def _share_out(
    hand: Hand, winners: Mapping[int, Ranked | None], amount: int, pot: str
) -> tuple[list[Share], str]:
    """Divide a pot, or half of one, among its winners. Return the shares and an explanation."""
    order = list(winners)
    chip = hand.terms.chip
    by_cards = hand.game.odd_chips
    if by_cards and all(winners.values()):
        order = by_cards(hand, order)
    shares = [
        Share(index, part, winners[index]) for index, part in divide(amount, order, chip).items()
    ]
    names = " and ".join(hand.terms.name(index) for index in order)
    verb = "wins" if len(shares) == 1 else "divide"
    why = f"with {shares[0].hand.name}" if shares[0].hand else _without_showing(len(shares))
    explanation = sentence(f"{names} {verb} {pot} {why}.")
    if len({share.amount for share in shares}) > 1:
        how = "by card and suit" if by_cards else "from the left of the button"
        explanation += f" Odd chips go {how}."
    return shares, explanation
