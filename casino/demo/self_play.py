"""Playing a hand to its end through the services, with no client: for history and benchmarks."""

import random

from audit.actors import SYSTEM
from tables.gameplay import moving, settling
from tables.rules import croupier, engine
from tables.rules.moves import BANK, Move, Verb
from tables.state.hand_in_play import HandInPlay
from tables.state.table_state import TableState

_WEIGHTS = {Verb.FOLD: 5, Verb.CHECK_OR_CALL: 4}


def play_out(
    state: TableState, chance: random.Random, timeouts: float = 0, sees_bank: int | None = None
) -> None:
    """Play the table's hand to its end, and settle it. ``timeouts`` is the share of turns lost.

    At a live table the cards come from a pack of its own, as if a shoe had read them.
    The seat ``sees_bank`` plays as if it could see the bank's hidden cards.
    """
    in_play = state.in_play
    if in_play is None:
        return
    pack = None
    if state.table.is_live:
        pack = croupier.Pack.shuffled(in_play.hand.game, chance.randbytes(32))
    while not in_play.hand.result:
        if engine.waiting(in_play.hand)[0] >= 0:
            moving.make_move(state, in_play, _choose(in_play, chance, timeouts, sees_bank))
        elif pack:
            moves, pack = croupier.next_moves(in_play.hand, pack)
            for move in moves:
                moving.make_move(state, in_play, move)
        moving.run_croupier(state, in_play)
    settling.settle(state, in_play, in_play.hand.result, state.actor if pack else SYSTEM)


def _choose(
    in_play: HandInPlay, chance: random.Random, timeouts: float, sees_bank: int | None
) -> Move:
    """Pick a move for the first player who is due: by the cards against a bank, else at random."""
    who = engine.waiting(in_play.hand)[0]
    held = in_play.hand.players[who].down
    if timeouts and chance.random() < timeouts:
        return Move(Verb.TIMEOUT, who)
    if bank := in_play.hand.game.bank:
        rank = in_play.hand.game.rank
        own = rank(in_play.hand, who).value
        calls = bank.is_worth_a_call(own)
        if in_play.hand.terms.seats[who] == sees_bank:
            hidden = rank(in_play.hand, BANK).value
            calls = hidden < bank.qualifier or own >= hidden
        return Move(Verb.CHECK_OR_CALL if calls else Verb.FOLD, who)
    offers = engine.offers(in_play.hand, who)
    (offer,) = chance.choices(offers, [_WEIGHTS.get(each.verb, 1) for each in offers])
    amount = (offer.least or 0) if offer.verb == Verb.BET_OR_RAISE else 0
    return Move(offer.verb, who, amount, held[: offer.cards or 0])
