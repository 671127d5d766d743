"""The dealer of an electronic table: it makes the dealer's moves from a shuffled pack."""

from dataclasses import dataclass

from . import engine
from .cards import Cards
from .game import Game
from .moves import DEALER, Move, Verb
from .shuffle import shuffle
from .state import Hand
from .steps.dealing import Deal, owed
from .steps.showing import untabled


@dataclass(frozen=True, slots=True)
class Pack:
    secret: bytes
    stub: Cards  # The cards not yet dealt, top first.

    @classmethod
    def shuffled(cls, game: Game, secret: bytes) -> "Pack":
        return cls(secret, shuffle(game.pack, secret))


def next_moves(hand: Hand, pack: Pack) -> tuple[list[Move], Pack]:
    """What the dealer does next, if anything, and the pack that is left."""
    if DEALER not in engine.waiting(hand):
        return [], pack
    step = engine.current_step(hand)
    if not isinstance(step, Deal):
        return [step.automatic(hand, DEALER)], pack
    if engine.may_show_freely(hand) and (all_in := untabled(hand)):
        return [Move(Verb.SHOW, who, cards=hand.holder(who).cards) for who in all_in], pack
    return _deal(hand, pack, burn=step.burn)


def _deal(hand: Hand, pack: Pack, *, burn: bool) -> tuple[list[Move], Pack]:
    """One card at a time, from the dealer's left."""
    due = owed(hand)
    stub = iter(pack.stub[burn:])
    dealt: dict[int, Cards] = dict.fromkeys(due, ())
    for circuit in range(max(map(len, due.values()))):
        for who, faces in due.items():
            if circuit < len(faces):
                dealt[who] += (next(stub),)
    moves = [Move(Verb.DEAL, who, cards=cards) for who, cards in dealt.items()]
    return moves, Pack(pack.secret, tuple(stub))
