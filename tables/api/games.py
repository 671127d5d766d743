"""The games that a table can spread."""

from typing import Any

from audit.actors import EVERYONE
from audit.api.endpoint import Call, Endpoint, operation
from audit.api.shapes import Answer

from ..rules.game import Game
from ..rules.games import GAMES


class OptionView(Answer):
    name: str
    meaning: str
    takes: str
    default: Any


class GameView(Answer):
    code: str
    name: str
    rules: str
    banked: bool
    fewest_seats: int
    most_seats: int
    stakes: list[str]
    """The names that a table's `stakes` may have."""
    options: list[OptionView]


class GameList(Answer):
    results: list[GameView]


def _view(game: Game) -> GameView:
    return GameView(
        code=game.code,
        name=game.name,
        rules=game.rules,
        banked=game.banked,
        fewest_seats=game.seats[0],
        most_seats=game.seats[-1],
        stakes=list(game.stakes),
        options=[OptionView.model_validate(each, from_attributes=True) for each in game.options],
    )


class Games(Endpoint):
    @operation("list_games", roles=EVERYONE, gives=GameList)
    def get(self, call: Call) -> GameList:
        """List the games, with their rules, stakes and house options."""
        return GameList(results=[_view(game) for game in GAMES.values()])
