"""A table's stakes, and the terms that they make for one hand."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from . import engine
from .button import Lineup, Sitter, line_up
from .errors import Illegal
from .game import Game
from .house import MAX_AMOUNT, House, resolve
from .limits import FIXED_LIMIT
from .terms import Terms

Stakes: TypeAlias = Mapping[str, int]

# Keeps the greatest payout of a banked game among the amounts that JSON holds exactly.
MAX_ANTE = MAX_AMOUNT // 1000


def complete_stakes(game: Game, given: Stakes, house: House) -> dict[str, int]:
    """Check a table's stakes and options, and fill in the bet sizes that the blinds imply."""
    for name in given:
        if name not in game.stakes:
            raise _refuse(f"{game.name} has no {name}. Its stakes are: {', '.join(game.stakes)}.")
    for least, most in (("small_blind", "big_blind"), ("min_ante", "max_ante")):
        if least in game.stakes and not 0 < given.get(least, 0) <= given.get(most, 0):
            raise _refuse(f"{game.name} needs a {least}, and a {most} at least as large.")
    if given.get("max_ante", 0) > MAX_ANTE:
        raise _refuse(f"The max_ante can be {MAX_ANTE} at most.")

    stakes, limit = dict(given), resolve(game.options, house, game.name).get("limit")
    if limit and game.has_blinds:
        stakes.setdefault("small_bet" if limit == FIXED_LIMIT else "min_bet", stakes["big_blind"])
    if limit == FIXED_LIMIT and "small_bet" in stakes:
        stakes.setdefault("big_bet", 2 * stakes["small_bet"])

    # The engine is the judge of all the rest, so start a trial hand.
    sitters = [Sitter(seat, ready=True) for seat in range(1, game.seats[0] + 1)]
    lineup = line_up(sitters, 1, blinds=game.has_blinds)
    wagers = [stakes["min_ante"]] * len(sitters) if game.banked else []
    engine.start(terms_for(game, stakes, house, lineup, [MAX_AMOUNT] * len(sitters), wagers))
    return stakes


def terms_for(
    game: Game,
    stakes: Stakes,
    house: House,
    lineup: Lineup,
    stacks: Sequence[int],
    wagers: Sequence[int] = (),
) -> Terms:
    """``stacks`` and the ``wagers`` of a banked game are in the order of the line-up."""
    small, big = stakes.get("small_blind", 0), stakes.get("big_blind", 0)
    blinds = {lineup.positions.small_blind: small, lineup.positions.big_blind: big}
    antes = (stakes.get("ante", 0) + small * player.owes_small for player in lineup.players)
    return Terms(
        variant=game.code,
        stacks=tuple(stacks),
        antes=tuple(wagers or antes),
        blinds=tuple(blinds.get(p.seat, -big * p.owes_big) for p in lineup.players),
        min_bet=stakes.get("min_bet"),
        small_bet=stakes.get("small_bet"),
        big_bet=stakes.get("big_bet"),
        house=house,
        seats=tuple(player.seat for player in lineup.players),
    )


def _refuse(reason: str) -> Illegal:
    return Illegal("invalid_stakes", reason)
