"""The dealer of an electronic table: it makes the dealer's moves from a shuffled pack."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from . import engine
from .cards import Card, Cards
from .game import Game
from .moves import DEALER, Move, Verb
from .shuffle import shuffle
from .state import Hand
from .steps.dealing import Deal, owed
from .steps.drawing import Draw
from .steps.showdown import Showdown, all_in_is_shown
from .steps.showing import untabled


@dataclass(frozen=True, slots=True)
class Pack:
    """The pack of one hand: its secret, the cards left to deal, and the burns."""

    secret: bytes  # What shuffles it. From version 2 of the shuffle, that is the seed.
    stub: Cards  # The cards not yet dealt, top first.
    burns: Cards = ()
    reshuffles: int = 0
    packets: tuple[Cards, ...] = ()  # The stub as each reshuffle left it.

    @classmethod
    def shuffled(cls, game: Game, secret: bytes) -> "Pack":
        """Return a new pack for the game, in the order that the secret decides."""
        return cls(secret, shuffle(game.pack, secret))

    def burnt(self) -> "Pack":
        """Return the pack with its top card burnt."""
        return replace(self, stub=self.stub[1:], burns=self.burns + self.stub[:1])

    def reshuffled(self, game: Game, more: Iterable[Card]) -> "Pack":
        """Shuffle more cards into the stub, starting from the order of a new pack."""
        cards = {*self.stub, *more}
        packet = tuple(card for card in game.pack if card in cards)
        stub = shuffle(packet, self.secret, f"packet-{self.reshuffles + 1}")
        burns = tuple(card for card in self.burns if card not in cards)
        return Pack(self.secret, stub, burns, self.reshuffles + 1, (*self.packets, stub))


def next_moves(hand: Hand, pack: Pack) -> tuple[list[Move], Pack]:
    """Return what the dealer does next, if anything, and the pack that is left."""
    awaited = engine.waiting(hand)
    if DEALER not in awaited:
        return [], pack
    step = engine.current_step(hand)
    if isinstance(step, Draw):
        # A card room takes every discard, burns, and serves. Elsewhere each is served in turn.
        if step.burn and len(awaited) > 1:
            return [], pack
        if step.burn and len(pack.stub) > 1:
            pack = pack.burnt()
        return _serve_draws(hand, pack)
    if not isinstance(step, Deal):
        return [step.automatic(hand, DEALER)], pack
    all_in = untabled(hand) if engine.may_show_freely(hand) and _all_must_show(hand) else []
    if all_in:
        return [Move(Verb.SHOW, who, cards=hand.holder(who).cards) for who in all_in], pack
    return _deal(hand, pack, burn=step.burn)


def _all_must_show(hand: Hand) -> bool:
    """Return whether no hand may be mucked later, so all are tabled before the last cards."""
    if all_in_is_shown(hand):
        return True
    showdown = hand.game.steps[-1]
    return not isinstance(showdown, Showdown) or showdown.why_cannot_muck(hand) is not None


def _deal(hand: Hand, pack: Pack, *, burn: bool) -> tuple[list[Move], Pack]:
    """Deal all the cards that are owed, one at a time from the dealer's left."""
    due = owed(hand)
    needed = sum(len(faces) for faces in due.values())
    if burn:
        needed += 1
    if needed > len(pack.stub):
        pack = pack.reshuffled(hand.game, pack.burns)
    elif burn:
        pack = pack.burnt()
    stub = iter(pack.stub)
    dealt: dict[int, Cards] = dict.fromkeys(due, ())
    for circuit in range(max(map(len, due.values()))):
        for who, faces in due.items():
            if circuit < len(faces):
                dealt[who] += (next(stub),)
    moves = [Move(Verb.DEAL, who, cards=cards) for who, cards in dealt.items()]
    return moves, replace(pack, stub=tuple(stub))


def _serve_draws(hand: Hand, pack: Pack) -> tuple[list[Move], Pack]:
    """Deal the replacements in a draw, reshuffling if the stub runs out.

    Each drawer gets all of their cards together. The last card of the stub is never dealt.
    """
    moves: list[Move] = []
    for who, faces in owed(hand).items():
        cards = pack.stub[: min(len(faces), len(pack.stub) - 1)]
        pack = replace(pack, stub=pack.stub[len(cards) :])
        short = len(faces) - len(cards)
        if short:
            served = {card for move in moves for card in move.cards}.union(cards)
            pack = pack.reshuffled(hand.game, _muck_for(hand, pack, who, short, served))
            cards += pack.stub[:short]
            pack = replace(pack, stub=pack.stub[short:])
        moves.append(Move(Verb.DEAL, who, cards=cards))
    return moves, pack


def _muck_for(hand: Hand, pack: Pack, who: int, needed: int, served: set[Card]) -> set[Card]:
    """Return the cards to shuffle in when the stub cannot fill the draw of ``who``.

    They are others' earlier discards; failing those, folded hands too; then the burns; and last,
    the drawer's own discards from earlier draws.
    """
    players = hand.players
    barred = {*served, *pack.stub, *(hand.opening.cards if hand.opening else ())}
    barred.update(card for player in players if player.live for card in player.down)
    barred.update(card for player in players[who:] for card in player.aside)
    own = set(players[who].discards)
    earlier = {card for player in players for card in player.discards + player.aside} - own
    folded = {card for player in players if not player.live for card in player.down} - own
    burns = set(pack.burns)
    muck: set[Card] = set()
    for source in (earlier - burns, folded - burns, burns, own):
        if len(muck) < needed:
            muck |= source - barred
    return muck
