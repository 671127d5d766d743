"""The stand-in for a game that the engine does not deal, such as blackjack."""

from .game import Game

SEATS = range(1, 11)


def rated_game(name: str) -> Game:
    """Return a game that has a name and seats, and no steps. Its name is its code too."""
    return Game(code=name, name=name, rules="", seats=SEATS, steps=(), options=())
