"""PokerKit as an independent judge. Where it departs from our rules, the departure is named."""

import random
import warnings
from collections import Counter
from decimal import Decimal

import pokerkit
import pytest

from tables.rules import croupier, engine
from tables.rules.games import GAMES
from tables.rules.moves import BOARD, Move, Verb
from tables.rules.replay import replay
from tables.rules.terms import Terms
from tests.support.hands import public_file, random_cards, records

AUTOMATIC = tuple(
    automation
    for automation in pokerkit.Automation
    if automation.name not in ("HOLE_DEALING", "BOARD_DEALING", "CARD_BURNING")
)


@pytest.fixture(autouse=True)
def _quiet():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield


class _OmahaHighLow(pokerkit.HandHistory.game_types["FO/8"]):
    """PokerKit 0.7.7 plays this fixed-limit game at pot limit."""

    betting_structure = pokerkit.BettingStructure.FIXED_LIMIT
    max_completion_betting_or_raising_count = 4


THEIRS = pokerkit.HandHistory.game_types | {"FO/8": _OmahaHighLow}


def _allowed_gap(hand):
    """How far a stack may differ, by PokerKit's known ways of dividing a pot."""
    pots = hand.result.pots
    lows = {"low half" in pot.explanation for pot in pots}
    if len(lows) == 2:
        return hand.pot  # It can halve a side pot for a low that only a main-pot player holds.
    uneven = any(len({share.amount for share in pot.shares}) > 1 for pot in pots)
    return len(hand.players) if uneven else 0  # It gives all odd chips to one winner.


def _start(code, chance):
    game = GAMES[code]
    count = chance.choice(game.seats)
    ante, trim = chance.choice([0, 1] if game.has_blinds else [1]), chance.random() < 0.5
    # Every stack covers the big blind, as PokerKit lowers the call to a short one.
    stacks = tuple(chance.randint(6, chance.choice([15, 60, 400])) for _ in range(count))
    blinds = (4, 2) if count == 2 else (2, 4, *[0] * (count - 2))
    forced = {"blinds": blinds} if game.has_blinds else {"bring_in": 2}
    sizes = {"small_bet": 4, "big_bet": 8} if code.startswith("F") else {"min_bet": 4}
    theirs = THEIRS[code].create_state(
        *(AUTOMATIC, trim, ante, (2, 4) if game.has_blinds else 2, *sizes.values(), stacks, count),
        mode=pokerkit.Mode.CASH_GAME,
    )
    terms = Terms(code, stacks, (ante,) * count, trim_antes=trim, **forced, **sizes)
    return engine.start(terms), theirs


def _nobody_can_call_more(hand, who):
    others = (p for i, p in enumerate(hand.players) if i != who and p.live)
    return max(p.bet + p.stack for p in others) <= hand.round.price


def _agreed_raises(hand, theirs, who, departures):
    """The amounts that both accept, once any difference has been found to be a known one."""
    offer = next((o for o in engine.offers(hand, who) if o.verb == Verb.BET_OR_RAISE), None)
    least = theirs.min_completion_betting_or_raising_to_amount
    most = theirs.max_completion_betting_or_raising_to_amount
    acted_at = hand.players[who].acted_at
    faced = hand.round.price - (acted_at or 0)
    if offer is None and least is not None:
        assert acted_at is not None
        assert faced < hand.round.least_raise
        departures["PokerKit lets a limper or checker raise a short all-in"] += 1
    elif offer and least is None and _nobody_can_call_more(hand, who):
        departures["PokerKit refuses a raise that no opponent could call"] += 1
    elif offer and least is None:
        assert hand.terms.variant.startswith("F")
        assert hand.round.least_raise <= 2 * faced < 2 * hand.round.least_raise
        departures["in fixed limit, half a bet reopens the betting"] += 1
    elif offer:
        assert offer.most == most
        if offer.least != least:
            others = (p for i, p in enumerate(hand.players) if i != who and p.live)
            assert offer.least == max(p.bet + p.stack for p in others) < least
            departures["a raise may be short if nobody can call more"] += 1
        return least, most
    return None


def _decide(hand, theirs, chance, departures):
    who = engine.waiting(hand)[0]
    offers = engine.offers(hand, who)
    if offers[0].verb == Verb.DISCARD:
        assert theirs.stand_patter_or_discarder_index == who
        cards = random_cards(hand, chance.choice(offers), chance)
        theirs.stand_pat_or_discard("".join(cards))
        return Move(Verb.DISCARD, who, cards=cards)
    assert theirs.actor_index == who
    if offers[0].verb == Verb.BRING_IN:
        theirs.post_bring_in()
        return Move(Verb.BRING_IN, who)
    call = next(o for o in engine.offers(hand, who) if o.verb == Verb.CHECK_OR_CALL)
    assert (call.least or 0) == theirs.checking_or_calling_amount
    span, roll = _agreed_raises(hand, theirs, who, departures), chance.random()
    if span and roll < 0.3:
        amount = chance.choice([*span, chance.randint(*span)])
        theirs.complete_bet_or_raise_to(amount)
        return Move(Verb.BET_OR_RAISE, who, amount)
    if call.least and roll > 0.8:
        theirs.fold()
        return Move(Verb.FOLD, who)
    theirs.check_or_call()
    return Move(Verb.CHECK_OR_CALL, who)


def _mirror_deal(theirs, move):
    if move.verb == Verb.DEAL and theirs.can_burn_card("??"):
        theirs.burn_card("??")
    if move.verb == Verb.DEAL and move.player == BOARD:
        theirs.deal_board("".join(move.cards))
    elif move.verb == Verb.DEAL:
        theirs.deal_hole("".join(move.cards), move.player)


def _play_both(code, seed, departures):
    """Our finished hand and PokerKit's, or nothing if a known difference parts them."""
    chance = random.Random(seed)
    hand, theirs = _start(code, chance)
    pack = croupier.Pack.shuffled(hand.game, chance.randbytes(32))
    while not hand.result:
        if hand.board.owed and not theirs.board_dealing_counts[0]:
            assert "bring_in" in hand.game.stakes
            assert hand.dealt + len(hand.live) > 52
            return None  # When a stud pack runs out, PokerKit deals from the folded hands.
        moves, pack = croupier.next_moves(hand, pack)
        for move in moves or [_decide(hand, theirs, chance, departures)]:
            _mirror_deal(theirs, move)
            engine.play(hand, move)
            if move.verb == Verb.DISCARD and theirs.can_burn_card("??"):
                theirs.burn_card("??")
            if hand.excused is not None and theirs.actor_index == hand.excused:
                theirs.check_or_call()
    return hand, theirs


@pytest.mark.parametrize("hands", [25, pytest.param(300, marks=pytest.mark.long)])
@pytest.mark.parametrize("code", [code for code in GAMES if GAMES[code].phh])
def test_random_hands_with_unequal_stacks_agree(code, hands):
    departures, side_pots, exact = Counter(), 0, 0
    for seed in range(hands):
        if played := _play_both(code, seed, departures):
            hand, theirs = played
            assert not theirs.status, seed
            gaps = [abs(a - b) for a, b in zip(hand.result.stacks, theirs.stacks, strict=True)]
            assert max(gaps) <= _allowed_gap(hand), seed
            side_pots += len(hand.result.pots) > 1
            exact += not any(gaps)
    assert side_pots > hands // 10
    assert exact > hands * 0.7


def _winner_is_known(history):
    """Read off the text alone: at most one player is left, or all who are left show real cards."""
    left = {f"p{number + 1}" for number in range(len(history.starting_stacks))}
    shown = set()
    for who, verb, *cards in (action.split() for action in history.actions):
        if verb == "f" or (verb == "sm" and not cards):
            left.discard(who)
        elif verb == "sm" and "?" not in cards[0]:
            shown.add(who)
    return len(left) == 1 or left <= shown


@pytest.mark.slow
def test_online_hands_end_as_in_pokerkit_or_are_unfinished():
    path, statuses = public_file("online-2009.phhs"), Counter()
    with path.open("rb") as file:
        histories = list(pokerkit.HandHistory.load_all(file))
    for record, history in zip(records(path), histories, strict=True):
        outcome = replay(record)
        statuses[outcome.status] += 1
        assert (outcome.status == "settled") == _winner_is_known(history), record.name
        if outcome.status == "settled":
            if record.terms.decimals:
                # PokerKit divides a pot of whole numbers into whole dollars, even in a cents game.
                history.blinds_or_straddles = list(map(Decimal, history.blinds_or_straddles))
            *_, final = history
            assert not final.status, record.name
            assert list(outcome.stacks) == final.stacks, record.name
    assert statuses == {"settled": 919, "unfinished": 81}
