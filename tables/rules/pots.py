"""Gathering bets into a main pot and side pots, and dividing them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .state import Hand


@dataclass(frozen=True, slots=True)
class Layer:
    """A pot, and the players who can win it."""

    amount: int
    players: tuple[int, ...]


def collect_bets(hand: Hand) -> None:
    """Give back the part of a bet that nobody called, and pull in the rest."""
    bets = [player.bet for player in hand.players]
    called, highest = sorted(bets)[-2:]
    if highest > called:
        index = bets.index(highest)
        hand.players[index].bet = called
        _give_back(hand, index, highest - called)
    for player in hand.players:
        player.staked += player.bet
        player.bet = 0
        player.acted_at = None
        player.early = None


def _give_back(hand: Hand, index: int, uncalled: int) -> None:
    player = hand.players[index]
    if player.killed:
        player.dead += uncalled  # A dead hand's chips stay in.
    else:
        player.stack += uncalled
        player.returned += uncalled
        hand.announce("returned", index, uncalled)


def layers(hand: Hand) -> list[Layer]:
    """Return the main pot and then each side pot, from the bets collected so far."""
    players = hand.players
    pots: list[Layer] = []
    amount = hand.terms.carried + sum(player.dead for player in players)
    previous_level = 0
    for level in sorted({player.staked for player in players}):
        reached = [index for index, player in enumerate(players) if player.staked >= level]
        amount += (level - previous_level) * len(reached)
        claimants = _claimants(hand, reached)
        if pots and pots[-1].players == claimants:
            amount += pots.pop().amount
        if amount:
            pots.append(Layer(amount, claimants))
        amount = 0
        previous_level = level
    return pots


def _claimants(hand: Hand, reached: list[int]) -> tuple[int, ...]:
    """Return who can win a pot, among the players who paid into it."""
    live = tuple(index for index in reached if hand.players[index].live)
    if live:
        return live
    # The pot was already won by whoever was last left in it, though that hand is now out too.
    last = max(hand.players[index].out_at or 0 for index in reached)
    claimants = tuple(index for index in reached if hand.players[index].out_at == last)
    # If one ruling killed all who were left in it, it goes back to all who paid into it.
    return claimants if len(claimants) == 1 else tuple(reached)


def take_from(pots: Sequence[Layer], amount: int) -> list[Layer]:
    """Return what is left of each pot once an amount is taken, from the main pot first."""
    left = []
    for pot in pots:
        taken = min(amount, pot.amount)
        amount -= taken
        left.append(replace(pot, amount=pot.amount - taken))
    return left


def divide(amount: int, winners: Sequence[int], chip: int = 1) -> dict[int, int]:
    """Split an amount in whole chips, with the odd ones going one each to the first winners listed.

    Less than a chip, from an odd stack, goes with the first odd chip.
    """
    chips, less_than_a_chip = divmod(amount, chip)
    each, odd = divmod(chips, len(winners))
    shares = dict.fromkeys(winners, each * chip)
    for winner in winners[:odd]:
        shares[winner] += chip
    shares[winners[0]] += less_than_a_chip
    return shares


def halve(amount: int, chip: int) -> tuple[int, int]:
    """Split an amount in two, with any odd chip in the first half."""
    first, second = divide(amount, range(2), chip).values()
    return first, second
