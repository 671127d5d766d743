"""A pack that runs out."""

from tables.rules import croupier, engine
from tables.rules.cards import PACK
from tables.rules.moves import Move, Verb
from tables.rules.terms import Terms


def play(terms, decide):
    """Each state of a hand dealt from a new pack, with the pack as it then is."""
    hand, pack = engine.start(terms), croupier.Pack(b"secret", PACK)
    while not hand.result:
        moves, pack = croupier.next_moves(hand, pack)
        for move in moves or [decide(hand, engine.waiting(hand)[0])]:
            hand, _ = engine.apply(hand, move)
            yield move, hand, pack


def calling(hand, who):
    verbs = [offer.verb for offer in engine.offers(hand, who)]
    if Verb.DISCARD in verbs:
        return Move(Verb.DISCARD, who, cards=hand.players[who].down)
    return Move(Verb.BRING_IN if Verb.BRING_IN in verbs else Verb.CHECK_OR_CALL, who)


def test_the_last_card_is_shuffled_with_earlier_discards_and_never_the_drawers_own():
    terms = Terms("draw", (50,) * 8, blinds=(1, *[0] * 7), min_bet=2)
    deals = [move for move, _, pack in play(terms, calling) if move.verb == Verb.DEAL and pack.stub]
    first, drawn = deals[:8], deals[8:]
    assert (drawn[0].cards, drawn[1].cards, drawn[2].cards[0]) == (
        PACK[40:45],
        PACK[45:50],
        PACK[50],
    )
    assert set(drawn[2].cards[1:]) <= {PACK[51], *first[0].cards, *first[1].cards}
    for who in range(8):
        assert not set(drawn[who].cards) & {card for deal in first[who:] for card in deal.cards}


def test_the_openers_discards_are_never_dealt_again():
    def opening(hand, who):
        if not hand.opening and any(o.verb == Verb.BET_OR_RAISE for o in engine.offers(hand, who)):
            return Move(Verb.BET_OR_RAISE, who, 2)
        return calling(hand, who)

    *_, (_, hand, pack) = play(Terms("jackpot", (50,) * 8, (1,) * 8, min_bet=2), opening)
    assert pack.reshuffles > 1
    assert not set(hand.opening.cards) & {card for player in hand.players for card in player.cards}


def test_a_short_stud_pack_takes_in_its_burns_and_then_deals_one_card_for_all():
    for players, board, reshuffles in ((7, 0, 1), (8, 1, 1)):
        terms = Terms("F7S", (50,) * players, (1,) * players, small_bet=2, big_bet=4, bring_in=1)
        *_, (_, hand, pack) = play(terms, calling)
        assert {len(player.cards) for player in hand.players} == {7 - board}
        assert (len(hand.board.cards), pack.reshuffles) == (board, reshuffles)
