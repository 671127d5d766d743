"""A table's stakes, and the terms that they make for one hand."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeAlias

from . import engine
from .bank import SideBet
from .blinds import find_straddler, kill_limits
from .button import Lineup, Sitter, line_up
from .chips import require_whole_chips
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
    options = resolve(game.options, house, game.name)
    limit = options.get("limit")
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
    terms = engine.start(terms_for(game, stakes, house, lineup, stacks, wagers)).terms
    require_whole_chips(terms, stakes, "invalid_stakes")
    if game.has_blinds:
        _check_blind_options(game, stakes, terms)
    for bet in game.bank.side_bets if game.bank else ():
        _check_side_bet_limits(bet, stakes, terms)
    return stakes


def side_bet_limits(bet: SideBet, stakes: Stakes, house: House) -> tuple[int, int]:
    """Return the least and the most that a table takes on a side bet at fixed odds."""
    least, most = (house.get(option.name) for option in bet.limits)
    return least or house.get("chip") or 1, most or stakes["max_ante"]


def _check_side_bet_limits(bet: SideBet, stakes: Stakes, terms: Terms) -> None:
    """Refuse limits that leave no stake, or that the table's chips cannot make up."""
    least, most = side_bet_limits(bet, stakes, terms.house)
    low, high = (option.name for option in bet.limits)
    if least > most:
        raise _bad_stakes(f"The option {low} is above the greatest stake on {bet.title}.")
    if most > MAX_ANTE:
        reason = f"The option {high} can be {{most}} at most."
        raise Illegal("invalid_stakes", reason.format(most=MAX_ANTE), reason, {"most": MAX_ANTE})
    limits = {f"least stake on {bet.title}": least, f"greatest stake on {bet.title}": most}
    require_whole_chips(terms, limits, "invalid_stakes")


def _check_blind_options(game: Game, stakes: Stakes, terms: Terms) -> None:
    """Refuse an option of a game with blinds that lacks the amount it needs."""
    house = terms.house
    if house.get("big_blind_ante") and not stakes.get("ante"):
        raise _bad_stakes("The option big_blind_ante needs an ante: what the big blind posts.")
    if house.get("bomb_every") and not house["bomb_ante"]:
        raise _bad_stakes("The option bomb_every needs a bomb_ante.")
    if house.get("bomb") and not (house["bomb_ante"] or stakes.get("ante")):
        raise _bad_stakes("The option bomb needs a bomb_ante.")
    if house.get("kill", "none") == "none":
        if house.get("kill_pot"):
            raise _bad_stakes("The option kill_pot is for a table with a kill.")
        return
    if game.low and not house["kill_pot"]:
        raise _bad_stakes("A kill in a high-low game needs kill_pot: the least pot that earns it.")
    if house["kill"] == "half" and any(stakes[name] % 2 for name in ("small_bet", "big_bet")):
        raise _bad_stakes("A half kill needs bets that can be raised by exactly half.")
    raised = {f"kill pot's {name}": size for name, size in kill_limits(stakes, house).items()}
    require_whole_chips(terms, raised, "invalid_stakes")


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
    killer: int | None = None,
) -> Terms:
    """Return the terms of one hand, working out each player's ante and blind.

    ``stacks`` and the ``wagers`` of a banked game are in the order of the line-up. ``straddlers``
    are the seats that are willing to straddle, and ``killer`` the seat that must post a kill.
    """
    seats = tuple(player.seat for player in lineup.players)
    if house.get("bomb"):
        antes = [house.get("bomb_ante") or stakes.get("ante", 0)] * len(seats)
        blinds = [0] * len(seats)
    else:
        antes = list(wagers) or _antes(game, stakes, house, lineup, carried)
        blinds = _blinds(stakes, lineup)
        if "blind" in game.stakes:
            _post_age_and_straddles(blinds, stakes, seats, stacks, straddlers)
        elif killer in seats:
            stakes = {**stakes, **kill_limits(stakes, house)}
            _post_kill(blinds, seats.index(killer), lineup, stakes["small_bet"])
        elif straddlers and game.has_blinds:
            straddle = 2 * stakes["big_blind"]
            place = find_straddler(house, lineup, straddlers, stacks, max(antes) + straddle)
            if place is not None:
                blinds[place] = straddle
    return Terms(
        variant=game.code,
        stacks=tuple(stacks),
        antes=tuple(antes),
        blinds=tuple(blinds),
        min_bet=stakes.get("min_bet"),
        small_bet=stakes.get("small_bet"),
        big_bet=stakes.get("big_bet"),
        bring_in=stakes.get("bring_in"),
        carried=carried,
        house=house,
        seats=seats,
    )


def _antes(game: Game, stakes: Stakes, house: House, lineup: Lineup, carried: int) -> list[int]:
    """Return the dead money of each player: the ante, and a small blind that was missed."""
    ante = stakes.get("ante", 0)
    if "blind" not in game.stakes:
        ante = stakes.get("jack_ante", ante)
    if carried and not game.antes_onto_carry:
        ante = 0
    antes = []
    for player in lineup.players:
        posts_ante = not house.get("big_blind_ante") or player.seat == lineup.positions.big_blind
        missed = stakes.get("small_blind", 0) if player.owes_small else 0
        antes.append(ante + missed if posts_ante else missed)
    return antes


def _blinds(stakes: Stakes, lineup: Lineup) -> list[int]:
    """Return the small blind, the big blind and any late posts, which are written as negative."""
    big = stakes.get("big_blind", 0)
    placed = {
        lineup.positions.small_blind: stakes.get("small_blind", 0),
        lineup.positions.big_blind: big,
    }
    return [placed.get(player.seat, -big if player.owes_big else 0) for player in lineup.players]


def _post_age_and_straddles(
    blinds: list[int],
    stakes: Stakes,
    seats: Sequence[int],
    stacks: Sequence[int],
    straddlers: Collection[int],
) -> None:
    """Post the blind of five-card draw, and then each straddle in order until one is not made."""
    blinds[0] = stakes["blind"]
    for place in range(1, len(seats)):
        straddle = 2 * blinds[place - 1]
        if seats[place] not in straddlers or stacks[place] < stakes.get("ante", 0) + straddle:
            break
        blinds[place] = straddle


def _post_kill(blinds: list[int], place: int, lineup: Lineup, kill: int) -> None:
    """Post the killer's live blind, in place of any other. The killer still acts in turn."""
    if lineup.players[place].seat == lineup.positions.big_blind:
        blinds[place] = max(kill, blinds[place])
    else:
        blinds[place] = -max(kill, abs(blinds[place]))


def _bad_stakes(reason: str) -> Illegal:
    return Illegal("invalid_stakes", reason)
