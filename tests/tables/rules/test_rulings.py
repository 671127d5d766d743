"""Random reports, kills and undos, in random hands of every game at a live table."""

import random
import re
from collections import Counter
from dataclasses import replace

import pytest

from tables.rules import engine
from tables.rules.cards import UNKNOWN, known
from tables.rules.errors import Illegal
from tables.rules.games import GAMES
from tables.rules.moves import BANK, DEALER, DEALERS_VERBS, Move, Verb
from tables.rules.notation.reading import read_hands
from tables.rules.notation.writing import write_hand
from tables.rules.replay import difference, replay, script
from tables.rules.rulings.card import procedure_card
from tables.rules.rulings.rulebooks import REPORTS, RULES, Effect
from tests.support.hands import WORKED, random_move, random_terms, records
from tests.support.service import ROOT


def fresh(hand, count, chance):
    """Cards that have not been seen or, once the pack is spent, that nobody holds."""
    spare = [card for card in hand.game.pack if card not in hand.named]
    held = {card for holder in hand.holders for card in holder.cards}
    spare = spare if len(spare) >= count else [c for c in hand.game.pack if c not in held]
    return tuple(chance.sample(spare, count))


def ordinary_move(hand, chance):
    if chance.choice(engine.waiting(hand)) != DEALER:
        if any(hand.players[who].overdue for who in engine.waiting(hand) if who >= 0):
            return Move(Verb.DEAD, next(w for w in engine.waiting(hand) if hand.players[w].overdue))
        return random_move(hand, chance, 0.1)
    offer = engine.offers(hand, DEALER)[0]
    holder = hand.holder(offer.player)
    if offer.verb == Verb.DEAL:
        cards = fresh(hand, 1, chance) if holder.owed[0] == "u" else (UNKNOWN,)
    elif offer.verb == Verb.SHOW:
        cards = known(holder.cards) + fresh(hand, holder.cards.count(UNKNOWN), chance)
    else:
        cards = fresh(hand, 1, chance) if offer.verb == Verb.TURN_UP else ()
    assert offer.verb in DEALERS_VERBS
    return Move(offer.verb, offer.player, cards=cards)


def random_report(hand, chance):
    who = chance.choice([*range(len(hand.players)), *engine.waiting(hand) * 3, BANK])
    card, count = fresh(hand, 1, chance), chance.randint(0, 6)
    early = chance.choice([Verb.FOLD, Verb.CHECK_OR_CALL, Verb.BET_OR_RAISE])
    amount = 2 * hand.round.price + 4 if early == Verb.BET_OR_RAISE else 0
    reports = {
        "exposed": Move(Verb.RULE, who, cards=card, count=count),
        "count": Move(Verb.RULE, who, count=count, lifted=chance.random() < 0.8),
        "misdealt": Move(Verb.RULE),
        "early": Move(Verb.RULE, who, amount, early=early),
        "miscount": Move(Verb.RULE, who, cards=(UNKNOWN,) * chance.randint(0, 3), count=count),
        "ask": Move(Verb.RULE, who, count=count),
    }
    # Those that mostly void are rare, so that hands get far.
    weights = {"misdealt": 0.2, "duplicate": 0.15, "faced": 0.3, "count": 0.3, "exposed": 0.5}
    kind = chance.choices(list(REPORTS), [weights.get(kind, 2) for kind in REPORTS])[0]
    if chance.random() < 0.02:
        return Move(Verb.KILL, players=tuple(chance.sample(hand.live, min(2, len(hand.live)))))
    return replace(reports.get(kind, Move(Verb.RULE, cards=card)), report=kind)


def troubled_hand(code, seed, tally):
    chance = random.Random(f"{code} {seed}")
    terms, rate = random_terms(code, chance), chance.choice([0.1, 0.4])
    states, moves = [engine.start(terms)], []
    for _ in range(3000):
        hand = states[-1]
        if hand.result and chance.random() < 0.8:
            return hand, moves
        if len(states) > 1 and (hand.result or chance.random() < 0.03):
            moves.append(Move(Verb.UNDO))
            states.pop()
            assert engine.run(terms, moves) == states[-1], seed
            tally["undo"] += 1
            continue
        troubled = chance.random() < rate
        move = random_report(hand, chance) if troubled else ordinary_move(hand, chance)
        try:
            states.append(engine.apply(hand, move)[0])
        except Illegal:
            assert troubled, (seed, move)  # An ordinary move that is refused leaves the hand stuck.
            continue
        moves.append(move)
        tally[move.report] += 1
    raise AssertionError(f"{code} hand {seed} did not end.")


@pytest.mark.parametrize("seeds", [12, pytest.param(50, marks=pytest.mark.slow)])
@pytest.mark.parametrize("code", GAMES)
def test_reports_and_undos_lose_no_chip_and_leave_no_hand_stuck(code, seeds):
    tally = Counter()
    for seed in range(seeds):
        hand, moves = troubled_hand(code, seed, tally)
        result, terms = hand.result, hand.terms
        starts = [stack + p.added for stack, p in zip(terms.stacks, hand.players, strict=True)]
        assert (
            sum(result.stacks) + result.bank + result.carry + result.rake
            == sum(starts) + terms.carried
        ), seed
        assert min(result.stacks) >= 0, seed
        if result.status == "void":
            assert (list(result.stacks), result.carry) == (starts, terms.carried), seed
        (record,) = read_hands(write_hand(hand, moves, seed).encode(), "exported")
        assert difference(record, replay(record)) is None, seed
        tally[result.status] += 1
    assert all(tally[each] for each in ("undo", "void", "settled"))


def test_every_rule_has_a_worked_hand():
    applied, refusals = set(), set()
    for record in (record for path in WORKED for record in records(path)):
        outcome, moves = replay(record), [move for _, move in script(record)]
        if outcome.status == "refused":
            refusals.add(outcome.reason)
        else:
            applied |= {ruling.rule for ruling in engine.run(record.terms, moves).rulings}
    refusing = {
        rule.code
        for rule in RULES
        if rule.effect == Effect.REFUSED
        and any(re.fullmatch(rule.instruction.format(who=".+", cards=".+"), r) for r in refusals)
    }
    assert applied | refusing == {rule.code for rule in RULES}


def test_the_procedure_card_is_the_rulebooks():
    assert (ROOT / "docs" / "procedure-card.md").read_text() == procedure_card()
