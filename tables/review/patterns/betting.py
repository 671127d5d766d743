"""Reading a hand of a pot game for the chances that one player had to favour another."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ...rules import engine
from ...rules.moves import Move, Verb
from ...rules.state import Hand
from ...rules.steps.betting import Bet
from .evidence import Pattern, Trial
from .strength import Strengths

WEAK = 0.5
STRONG = 0.85
_LARGE_SHARE_OF_POT = 0.4
_CHOICES = (Verb.FOLD, Verb.CHECK_OR_CALL, Verb.BET_OR_RAISE)


class Situation(NamedTuple):
    """What bears on an honest player's choice, other than their cards and who the rival is."""

    game: str
    first_round: bool
    facing_a_bet: bool
    large_bet: bool
    last_to_act: bool
    cards_known: bool


# There are few situations and very many trials, so equal situations are one object.
_situation = cache(Situation)


class _Choice(NamedTuple):
    """A choice against one rival: the bettor, or the only other player left. Both are indexes."""

    who: int
    rival: int
    situation: Situation
    strength: float | None
    may_raise: bool
    verb: Verb


def play_and_read(
    number: int, hand: Hand, moves: Sequence[Move], players: Sequence[int | None]
) -> list[Trial]:
    """Play the moves on a new hand, and return its trials. ``players`` has None for a guest.

    A pair has one trial of a pattern in a hand, as one plan may lie behind several choices. Paying
    in the first round and paying later are two.
    """
    choices = list(_choices(hand, moves, random.Random(number)))  # noqa: S311
    gains = nets(hand)
    trials: dict[tuple[object, ...], Trial] = {}
    for choice in choices:
        who = players[choice.who]
        if who is None:
            continue
        lost_to_rival = gains[choice.who] < 0 < gains[choice.rival]
        for pattern, happened in _outcomes(choice, lost_to_rival=lost_to_rival):
            stage = choice.situation.first_round if pattern == Pattern.CHIPS_LOST else None
            key = (pattern, choice.who, choice.rival, stage)
            trial = Trial(pattern, number, who, players[choice.rival], choice.situation, happened)
            trials[key] = _joined(trials[key], trial) if key in trials else trial
    return list(trials.values())


def nets(hand: Hand) -> list[int]:
    """Return what each player of a finished hand won or lost by play."""
    stacks = hand.result.stacks if hand.result else hand.refunded()
    starts = zip(stacks, hand.terms.stacks, hand.players, strict=True)
    return [end - start - player.added for end, start, player in starts]


def _joined(first: Trial, later: Trial) -> Trial:
    """Join two trials of one hand. "Never raised" must hold in both, and the others in either."""
    if first.pattern == Pattern.NEVER_RAISED:
        return first._replace(happened=first.happened and later.happened)
    return first._replace(happened=first.happened or later.happened)


def _outcomes(choice: _Choice, *, lost_to_rival: bool) -> Iterator[tuple[Pattern, bool]]:
    """Yield each pattern of which a choice is a trial, and whether it happened."""
    folded = choice.verb == Verb.FOLD
    if choice.strength is None or choice.strength <= WEAK:
        if choice.situation.facing_a_bet:
            yield Pattern.CHIPS_LOST, not folded and lost_to_rival
    elif choice.strength >= STRONG:
        if choice.situation.facing_a_bet:
            yield Pattern.STRONG_FOLDED, folded
        if choice.may_raise and not folded:
            yield Pattern.NEVER_RAISED, choice.verb != Verb.BET_OR_RAISE


def _choices(hand: Hand, moves: Sequence[Move], chance: random.Random) -> Iterator[_Choice]:
    """Play the moves, and yield each choice that was made against one rival."""
    rounds = [index for index, step in enumerate(hand.game.steps) if isinstance(step, Bet)]
    bettors: dict[int, int] = {}  # The last to bet or raise, by step.
    strengths: dict[int, Strengths] = {}
    for move in moves:
        step = hand.step
        if step in rounds and move.verb in _CHOICES and not hand.result:
            who = move.player
            others = [index for index in hand.live if index != who]
            rival = bettors.get(step, others[0] if len(others) == 1 else None)
            if rival is not None and rival != who:
                if step not in strengths:
                    strengths[step] = Strengths(hand, chance)
                strength = strengths[step].of(who, rival)
                price = min(hand.round.price - hand.players[who].bet, hand.players[who].stack)
                situation = _situation(
                    game=hand.game.code,
                    first_round=step == rounds[0],
                    facing_a_bet=step in bettors,
                    large_bet=price > _LARGE_SHARE_OF_POT * hand.pot,
                    last_to_act=hand.queue[-1:] == (who,),
                    cards_known=strength is not None,
                )
                may_raise = any(each.verb == Verb.BET_OR_RAISE for each in engine.offers(hand, who))
                yield _Choice(who, rival, situation, strength, may_raise, move.verb)
            if move.verb == Verb.BET_OR_RAISE:
                bettors[step] = who
        engine.play(hand, move)
