"""A table's stakes, and the terms that they make for one hand."""

from collections.abc import Collection, Mapping, Sequence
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
# What a game needs to start its pot: the first of these that it has.
_FORCED = ("small_blind", "min_ante", "blind", "bring_in", "ante")


def complete_stakes(game: Game, given: Stakes, house: House) -> dict[str, int]:
    """Check a table's stakes and options, and fill in the sizes that the forced bets imply."""
    _check_forced_bets(game, given)
    stakes = dict(given)
    limit = resolve(game.options, house, game.name).get("limit")
    if limit:
        forced = stakes.get("blind") or stakes.get("bring_in") or stakes.get("ante", 0)
        size = stakes.get("big_blind") or 2 * forced
        stakes.setdefault("small_bet" if limit == FIXED_LIMIT else "min_bet", size)
    if limit == FIXED_LIMIT:
        stakes.setdefault("big_bet", 2 * stakes["small_bet"])
    if "jack_ante" in game.stakes:
        stakes["jack_ante"] = stakes.get("jack_ante") or stakes["blind"]

    # The engine is the judge of all the rest, so start a trial hand.
    sitters = [Sitter(seat, ready=True) for seat in range(1, game.seats[0] + 1)]
    lineup = line_up(sitters, 1, blinds=game.has_blinds)
    wagers = [stakes["min_ante"]] * len(sitters) if game.banked else []
    stacks = [MAX_AMOUNT] * len(sitters)
    engine.start(terms_for(game, stakes, house, lineup, stacks, wagers))
    return stakes


def _check_forced_bets(game: Game, given: Stakes) -> None:
    """Refuse a stake that the game does not have, and forced bets that are missing or unsound."""
    for name in given:
        if name not in game.stakes:
            names = ", ".join(game.stakes) or "none"
            raise _bad_stakes(f"{game.name} has no {name}. Its stakes are: {names}.")
    needed = next((name for name in _FORCED if name in game.stakes), None)
    if needed and not given.get(needed):
        raise _bad_stakes(f"{game.name} needs a positive {needed}.")
    for least, most in (("small_blind", "big_blind"), ("min_ante", "max_ante")):
        if given.get(least, 0) > given.get(most, 0):
            raise _bad_stakes(f"{game.name} needs a {most}, at least as large as the {least}.")
    if given.get("max_ante", 0) > MAX_ANTE:
        reason = "The max_ante can be {most} at most."
        raise Illegal("invalid_stakes", reason.format(most=MAX_ANTE), reason, {"most": MAX_ANTE})


def terms_for(
    game: Game,
    stakes: Stakes,
    house: House,
    lineup: Lineup,
    stacks: Sequence[int],
    wagers: Sequence[int] = (),
    *,
    carried: int = 0,
    straddlers: Collection[int] = (),
) -> Terms:
    """Return the terms of one hand, working out each player's ante and blind.

    ``stacks`` and the ``wagers`` of a banked game are in the order of the line-up.
    """
    small = stakes.get("small_blind", 0)
    big = stakes.get("big_blind", 0)
    placed = {lineup.positions.small_blind: small, lineup.positions.big_blind: big}
    blinds = []
    for player in lineup.players:
        late_post = -big if player.owes_big else 0  # Terms writes a late post as a negative blind.
        blinds.append(placed.get(player.seat, late_post))
    ante = stakes.get("ante", 0)
    if "blind" in game.stakes:
        blinds[0] = stakes["blind"]
        for place, player in enumerate(lineup.players[1:], start=1):
            if player.seat not in straddlers or stacks[place] < ante + 2 * blinds[place - 1]:
                break
            blinds[place] = 2 * blinds[place - 1]
    else:
        ante = stakes.get("jack_ante", ante)
    if carried and not game.antes_onto_carry:
        ante = 0
    # A missed small blind is dead money, so it is posted with the ante.
    antes = [ante + small if player.owes_small else ante for player in lineup.players]
    return Terms(
        variant=game.code,
        stacks=tuple(stacks),
        antes=tuple(wagers or antes),
        blinds=tuple(blinds),
        min_bet=stakes.get("min_bet"),
        small_bet=stakes.get("small_bet"),
        big_bet=stakes.get("big_bet"),
        bring_in=stakes.get("bring_in"),
        carried=carried,
        house=house,
        seats=tuple(player.seat for player in lineup.players),
    )


def _bad_stakes(reason: str) -> Illegal:
    return Illegal("invalid_stakes", reason)
