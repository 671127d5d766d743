"""The levels: their numbers, their stakes and their smallest chips.

A *step* is a place in the list of levels, from 0. A break is a step too, but has no number.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from ..game import Game
from ..games import GAMES
from ..stakes import complete_stakes
from ..terms import Terms
from .terms import Level, TournamentTerms

# Each divides the next, so that retiring one never needs a smaller one back.
CHIPS = (1, 5, 25, 100, 500, 1000, 5000, 25_000, 100_000, 500_000, 1_000_000)
_HIGHEST_BLIND = 10**11
_USUAL_BIG_BLINDS = (200, 300, 400, 600, 800, 1200, 1600, 2000, 3000, 4000, 6000, 8000, 12_000)
_BREAK_AFTER = 6
_BREAK_SECONDS = 600


def usual_levels(game: Game, seconds: int) -> tuple[Level, ...]:
    """Return levels that suit a stack of 20,000 chips, with a break after every sixth."""
    levels = []
    for number, big in enumerate(_USUAL_BIG_BLINDS, start=1):
        ante = big // 4 if "bring_in" in game.stakes else 0
        levels.append(Level(seconds, big // 2, big, ante))
        if number % _BREAK_AFTER == 0:
            levels.append(Level(min(seconds, _BREAK_SECONDS)))
    return tuple(levels)


def level_at(levels: Sequence[Level], step: int) -> Level:
    """Return a step's level. Past the last, the stakes double each time, so that play must end."""
    if step < len(levels):
        return levels[step]
    last = levels[-1]
    doublings = min(step - len(levels) + 1, (_HIGHEST_BLIND // last.big).bit_length() - 1)
    times = 2**doublings
    return Level(last.seconds, times * last.small, times * last.big, times * last.ante)


def number_at(levels: Sequence[Level], step: int) -> int:
    """Return a level's number, from 1. A break has that of the level before it."""
    return step + 1 - sum(level.is_break for level in levels[: step + 1])


def next_in_play(levels: Sequence[Level], step: int) -> int:
    """Return this step or, if it is a break, the one at which play goes on."""
    return next(each for each in count(step) if not level_at(levels, each).is_break)


def chip_at(terms: TournamentTerms, step: int) -> int:
    """Return the smallest chip: the largest that makes up all the stakes and chips yet to come."""
    to_come = terms.levels[min(step, len(terms.levels) - 1) :]
    amounts = [amount for level in to_come for amount in (level.small, level.big, level.ante)]
    number = number_at(terms.levels, step)
    if step == 0 or number <= terms.seats_until:
        amounts.append(terms.chips)
    amounts += [each.chips for each in (terms.rebuy, terms.add_on) if each and number <= each.until]
    return max(chip for chip in CHIPS if not any(amount % chip for amount in amounts))


def table_terms(terms: TournamentTerms, step: int) -> tuple[dict[str, int], dict[str, Any]]:
    """Return a table's stakes and house options. In a break they are those of the next level."""
    game = GAMES[terms.game]
    level = level_at(terms.levels, next_in_play(terms.levels, step))
    house: dict[str, Any] = {"chip": chip_at(terms, step), "show_all_in": True}
    if terms.big_blind_ante and game.has_blinds and level.ante:
        house["big_blind_ante"] = True
    return complete_stakes(game, stakes_of(game, level), house), house


def stakes_of(game: Game, level: Level) -> dict[str, int]:
    """Return a level's amounts under the names that a game has for them."""
    ante = {"ante": level.ante} if level.ante else {}
    if game.has_blinds:
        return ante | {"small_blind": level.small, "big_blind": level.big}
    if "bring_in" in game.stakes:
        return ante | {"bring_in": level.small, "small_bet": level.big}
    return {"ante": level.ante or level.small, "min_bet": level.big}


def for_short_stacks(terms: Terms) -> Terms:
    """Adapt a hand's antes to stacks that cannot cover them.

    A big blind who antes for the table pays the blind first. Where all ante, whoever is all-in for
    less wins only as much of each.
    """
    if not terms.house.get("big_blind_ante"):
        return replace(terms, trim_antes=True)
    posts = zip(terms.antes, terms.blinds, terms.stacks, strict=True)
    antes = (min(ante, max(0, stack - abs(blind))) for ante, blind, stack in posts)
    return replace(terms, antes=tuple(antes))
