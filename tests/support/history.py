"""Many hands, played by the service's own functions with no HTTP in between."""

from audit import sealing
from audit.actors import SYSTEM
from audit.problems import one_transaction
from tables import flow, hands
from tables.desk import lock_table
from tables.rules import engine
from tables.rules.moves import Move, Verb

_WEIGHTS = {Verb.FOLD: 5, Verb.CHECK_OR_CALL: 4}


def play_hands(table_id, count, chance, timeouts=0):
    """At a paused electronic table, which stays paused. It is all one transaction."""
    with one_transaction():
        desk = lock_table(table_id, SYSTEM)
        for _ in range(count):
            if desk.game.banked:
                antes = dict.fromkeys(desk.seats, desk.table.stakes["min_ante"])
                hands.deal_banked_game(desk, antes, SYSTEM)
            else:
                hands.deal_pot_game(desk, SYSTEM)
            _play(desk, desk.play, chance, timeouts)
        flow.advance(desk)
    sealing.seal_backlog()


def _play(desk, play, chance, timeouts):
    hands.run_croupier(desk, play)
    while not play.hand.result:
        who = engine.waiting(play.hand)[0]
        offers = engine.offers(play.hand, who)
        (offer,) = chance.choices(offers, [_WEIGHTS.get(each.verb, 1) for each in offers])
        amount = offer.least if offer.verb == Verb.BET_OR_RAISE else 0
        cards = play.hand.players[who].down[: offer.cards or 0]
        late = timeouts and chance.random() < timeouts
        move = Move(Verb.TIMEOUT, who) if late else Move(offer.verb, who, amount, cards)
        hands.make_move(desk, play, move)
        hands.run_croupier(desk, play)
    hands.settle(desk, play, play.hand.result, SYSTEM)
