"""Betting and raising: who may, and to how much."""

from typing import NamedTuple

from .. import limits
from ..chips import require_whole_chips, round_down, round_up
from ..errors import Illegal
from ..house import MAX_AMOUNT
from ..moves import Offer, Verb
from ..state import Hand, Player
from ..terms import sentence

_ENDLESS = 100 * MAX_AMOUNT


class _Range(NamedTuple):
    """What a player may raise to: any whole number of chips between these, or all-in."""

    least: int
    most: int


def most_player_can_bet(player: Player) -> int:
    """Return the most that a player can have in this round. One who must borrow has no limit."""
    return _ENDLESS if player.bound else player.bet + player.stack


def all_in_is_only_a_call(hand: Hand, index: int) -> bool:
    """Return whether pushing every chip comes to a call: it is too little, or nobody can answer."""
    player = hand.players[index]
    return player.bet + player.stack <= hand.round.price or not _has_an_opponent(hand, index)


def raise_offers(hand: Hand, index: int) -> list[Offer]:
    """Return the offer to bet or raise, if there is one. An open pair makes two."""
    if _why_cannot_raise(hand, index):
        return []
    word = _raise_word(hand)
    return [
        Offer(word, Verb.BET_OR_RAISE, index, least=least, most=most)
        for least, most in _raise_ranges(hand, index)
    ]


def raise_to(hand: Hand, index: int, amount: int) -> None:
    """Bet or raise to ``amount``, and give every other player a new turn."""
    _check_raise(hand, index, amount)
    player = hand.players[index]
    hand.wager(index, amount - player.bet)
    hand.announce(_raise_word(hand), index, amount)
    hand.round = hand.round._replace(
        price=amount,
        least_raise=_next_least_raise(hand, amount),
        raises=hand.round.raises + 1,
        incomplete=False,
    )
    hand.queue = tuple(hand.clockwise(index)[1:])
    hand.leader = index
    player.bound = player.borrowed


def _check_raise(hand: Hand, index: int, amount: int) -> None:
    word = _raise_word(hand)
    terms = hand.terms
    if reason := _why_cannot_raise(hand, index):
        raise Illegal("illegal_action", sentence(f"{terms.name(index)} cannot {word}: {reason}."))
    ranges = _raise_ranges(hand, index)
    if not any(least <= amount <= most for least, most in ranges):
        least = ranges[0].least
        most = ranges[-1].most
        to = "to " if hand.round.price else ""
        if amount < least:
            reason = f"The least {word} is {to}{{least}}, not {{given}}."
        elif amount > most:
            reason = f"The greatest {word} is {to}{{most}}, not {{given}}."
        else:
            reason = f"The {word} is {to}{{least}} or {to}{{most}}, not {{given}}."
        raise terms.refusal("amount_out_of_range", reason, least=least, most=most, given=amount)
    player = hand.players[index]
    if amount % terms.chip and amount != player.bet + player.stack:
        require_whole_chips(terms, {word: amount}, "amount_out_of_range")


def _why_cannot_raise(hand: Hand, index: int) -> str | None:
    """Return the reason why a player may not bet or raise, if there is one."""
    player = hand.players[index]
    price = hand.round.price
    if player.bet + player.stack <= price:
        return "a call already takes every chip"
    if not _has_an_opponent(hand, index):
        return "no opponent has chips to answer with"
    if limits.is_capped(hand):
        return "the betting is capped for this round"
    if player.acted_at is not None and not limits.reopens(hand, price - player.acted_at):
        return "a short all-in does not reopen the betting"
    return None


def _has_an_opponent(hand: Hand, index: int) -> bool:
    """Return whether anybody is left to raise against: one with chips, even too few to call."""
    if hand.terms.rule_set.raise_needs_cover:
        return _most_opponents_can_bet(hand, index) > hand.round.price
    return any(other != index and not hand.players[other].all_in for other in hand.live)


def _most_opponents_can_bet(hand: Hand, index: int) -> int:
    """Return the most that any opponent can have in this round."""
    opponents = (hand.players[other] for other in hand.live if other != index)
    return max(map(most_player_can_bet, opponents), default=0)


def _raise_ranges(hand: Hand, index: int) -> list[_Range]:
    """Return what a player may raise to: the usual range, and with an open pair a second."""
    base = hand.round.base
    usual = _range(hand, index, base + hand.round.least_raise, limits.greatest_raise(hand, index))
    if not hand.round.open_pair:
        return [usual]
    by_big_bet = base + (hand.terms.big_bet or 0)
    big = _range(hand, index, by_big_bet, by_big_bet)
    if big.least <= usual.most:
        return [_Range(usual.least, big.most)]
    return [usual, big]


def _range(hand: Hand, index: int, full_raise: int, most: int) -> _Range:
    """Return a range of raises, in whole chips.

    A raise may fall short of a full one if it is all-in, or all that anyone can call.
    """
    player = hand.players[index]
    all_in = player.bet + player.stack
    chip = hand.terms.chip
    least = min(full_raise, most)
    callable_amount = _most_opponents_can_bet(hand, index)
    if callable_amount > hand.round.price:
        least = min(least, callable_amount)
    least = min(round_up(least, chip), all_in)
    most = all_in if most >= all_in else round_down(most, chip)
    return _Range(least, max(least, most))


def _next_least_raise(hand: Hand, amount: int) -> int:
    """Return the least raise that may follow a raise to ``amount``."""
    before = hand.round
    raised_by = amount - before.base
    if hand.terms.house["limit"] != limits.FIXED_LIMIT:
        return max(before.least_raise, raised_by)
    small_raise_to = round_up(before.base + before.least_raise, hand.terms.chip)
    if before.open_pair and amount > small_raise_to:
        return hand.terms.big_bet or 0  # After one big bet, every raise is big.
    return before.least_raise


def _raise_word(hand: Hand) -> str:
    return "raise" if hand.round.price else "bet"
