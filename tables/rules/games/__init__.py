"""Every game that the engine can deal, by its variant code."""

from ..errors import Illegal
from ..game import Game
from .caribbean import CARIBBEAN
from .holdem import FIXED_LIMIT_HOLDEM, NO_LIMIT_HOLDEM

GAMES = {game.code: game for game in (CARIBBEAN, NO_LIMIT_HOLDEM, FIXED_LIMIT_HOLDEM)}
_ANY_CASE = {code.lower(): game for code, game in GAMES.items()}


def find_game(code: str) -> Game:
    if game := _ANY_CASE.get(code.strip().lower()):
        return game
    raise Illegal("unknown_game", f"There is no game {code!r}. There are: {', '.join(GAMES)}.")
