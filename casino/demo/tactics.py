"""What a demo bot does on its turn: plausible poker, for sums that a person would bet."""

import math
import random
from typing import NamedTuple

from tables.rules import engine
from tables.rules.cards import Cards
from tables.rules.chips import round_down
from tables.rules.moves import Offer
from tables.rules.state import Hand

from . import judgement

_ROUND_SUM = 100
_BLUFF_CHANCE = 0.06
# The least chance of beating one opponent with which a bot does each thing.
_TO_BET = 0.68
_TO_RAISE = 0.88
_TO_STAKE_THE_POT = 0.66


class Choice(NamedTuple):
    """One of the offers of a turn, with its amount or its cards."""

    offer: Offer
    amount: int | None = None
    cards: Cards = ()


def choose(hand: Hand, who: int, chip: int, chance: random.Random) -> Choice:
    """Choose a player's move. A bot never borrows, chops or makes a jack."""
    offers = {offer.action: offer for offer in engine.offers(hand, who)}
    if "natural" in offers:
        return Choice(offers["natural"])
    if "set" in offers:
        return Choice(offers["set"], cards=hand.current.automatic(hand, who).cards)
    if passing := offers.get("pass"):
        return Choice(passing, cards=judgement.cards_to_pass(hand, who, passing.cards or 0))
    if "discard" in offers or "stand_pat" in offers:
        return _draw(hand, who, offers, chance)
    if hand.game.banked:
        calls = hand.game.the_bank.is_worth_a_call(hand.game.rank(hand, who).value)
        return Choice(offers["call" if calls and "call" in offers else "surrender"])
    if "bring_in" in offers:
        return Choice(offers["bring_in"])
    strength = judgement.chance_to_win(hand, who, chance)
    for stay, leave in (("in", "out"), ("match", "drop")):
        if leave in offers:
            stays = stay in offers and strength >= _TO_STAKE_THE_POT
            return Choice(offers[stay if stays else leave])
    return _bet(hand, offers, strength, chip, chance)


def _draw(hand: Hand, who: int, offers: dict[str, Offer], chance: random.Random) -> Choice:
    most = (offers["discard"].cards or 0) if "discard" in offers else 0
    counts = range(0 if "stand_pat" in offers else most, most + 1)
    cards = judgement.cards_to_discard(hand, who, counts, chance)
    return Choice(offers["discard" if cards else "stand_pat"], cards=cards)


def _bet(
    hand: Hand, offers: dict[str, Offer], strength: float, chip: int, chance: random.Random
) -> Choice:
    """Bet or raise with a good hand, call with one that is worth the price, and else give up."""
    if bet := offers.get("bet"):
        has_openers = hand.game.has_option("openers") and "fold" not in offers
        if has_openers or strength >= _TO_BET or chance.random() < _BLUFF_CHANCE:
            return Choice(bet, _size(hand, bet, chip, chance))
    if "raise" in offers and strength >= _TO_RAISE:
        return Choice(offers["raise"], _size(hand, offers["raise"], chip, chance))
    if "check" in offers:
        return Choice(offers["check"])
    if call := offers.get("call"):
        price = call.least or 0
        if strength >= 0.2 + price / (hand.pot + price):
            return Choice(call)
    return Choice(offers["fold"])


def _size(hand: Hand, offer: Offer, chip: int, chance: random.Random) -> int:
    """Size a bet at a third to two thirds of the pot, as a round sum where one is legal."""
    least = offer.least or 0
    most = offer.most or least
    wanted = hand.round.price + int(hand.pot * chance.uniform(1 / 3, 2 / 3))
    return max(least, round_down(min(wanted, most), math.lcm(chip, _ROUND_SUM)))
