"""Playing a hand to its end through the services, with no client: for history and benchmarks."""

import random

from audit.actors import SYSTEM
from tables import hands
from tables.desk import Desk
from tables.play import Play
from tables.rules import croupier, engine
from tables.rules.cards import ACE, KING
from tables.rules.moves import Move, Verb
from tables.rules.ranking import HandClass, value_of

_WEIGHTS = {Verb.FOLD: 5, Verb.CHECK_OR_CALL: 4}
_WORTH_A_CALL = (HandClass.HIGH_CARD, ACE, KING, 11, 8, 3)


def play_out(desk: Desk, chance: random.Random, timeouts: float = 0) -> None:
    """At a live table the cards come from a pack of its own, as if a shoe had read them."""
    if (play := desk.play) is None:
        return
    pack = (
        croupier.Pack.shuffled(play.hand.game, chance.randbytes(32)) if desk.table.is_live else None
    )
    while not play.hand.result:
        if engine.waiting(play.hand)[0] >= 0:
            hands.make_move(desk, play, _choose(play, chance, timeouts))
        elif pack:
            moves, pack = croupier.next_moves(play.hand, pack)
            for move in moves:
                hands.make_move(desk, play, move)
        hands.run_croupier(desk, play)
    hands.settle(desk, play, play.hand.result, desk.actor if pack else SYSTEM)


def _choose(play: Play, chance: random.Random, timeouts: float) -> Move:
    who = engine.waiting(play.hand)[0]
    held = play.hand.players[who].down
    if timeouts and chance.random() < timeouts:
        return Move(Verb.TIMEOUT, who)
    if play.hand.game.banked:
        return Move(Verb.CHECK_OR_CALL if value_of(held) >= _WORTH_A_CALL else Verb.FOLD, who)
    offers = engine.offers(play.hand, who)
    (offer,) = chance.choices(offers, [_WEIGHTS.get(each.verb, 1) for each in offers])
    amount = (offer.least or 0) if offer.verb == Verb.BET_OR_RAISE else 0
    return Move(offer.verb, who, amount, held[: offer.cards or 0])
