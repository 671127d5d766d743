"""What a client needs to know of the room: its games, and its money."""

from typing import Any

from django.conf import settings

from audit.api.endpoint import Call, Endpoint, operation
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from payouts import currency

from ..presenters.pays_view import PaysView, pays_views
from ..rules.game import Game
from ..rules.games import GAMES
from ..rules.house import Amount


class OptionView(Answer):
    """A house option that a table of this game may set."""

    name: str
    meaning: str
    takes: str
    default: Any
    is_money: bool


class GameView(Answer):
    """A game, with its rules and what a table of it may set."""

    code: str
    name: str
    rules: str
    banked: bool
    fewest_seats: int
    most_seats: int
    stakes: list[str]
    """The names that a table's `stakes` may have."""
    options: list[OptionView]
    pack: list[str]
    wagers: list[PaysView] = []
    """Against the bank: the usual odds, which a table pays if its `pay_table` is null."""


class GameList(Answer):
    """All the games."""

    results: list[GameView]


def game_view(game: Game) -> GameView:
    """Describe a game for a client."""
    return GameView(
        code=game.code,
        name=game.name,
        rules=game.rules,
        banked=game.banked,
        fewest_seats=game.seats[0],
        most_seats=game.seats[-1],
        stakes=list(game.stakes),
        options=[
            OptionView(
                name=option.name,
                meaning=option.meaning,
                takes=option.takes,
                default=option.default,
                is_money=isinstance(option, Amount),
            )
            for option in game.options
        ],
        pack=list(game.pack),
        wagers=pays_views(game.bank) if game.bank else [],
    )


class Games(Endpoint):
    @operation("list_games", permission=Permission.SEE_ROOM, gives=GameList)
    def get(self, call: Call) -> GameList:
        """List the games, with their rules, stakes and house options."""
        return GameList(results=[game_view(game) for game in GAMES.values()])


class RoomView(Answer):
    """The room's name, and how its money is shown."""

    name: str
    currency: str
    """ISO 4217."""
    decimals: int
    """An amount is in minor units: divide it by ten to this power."""
    locale: str
    kiosk_idle_seconds: int
    """How long a kiosk may stand untouched before it should sign its player out."""
    player_idle_seconds: int = 0
    """How long the service keeps a sign-in that sends no command. 0 if it has no limit."""
    chips: list[int]
    """The denominations."""
    demo: bool


def room_view() -> RoomView:
    """Describe the room from the settings."""
    return RoomView(
        name=settings.ROOM_NAME,
        currency=settings.CURRENCY,
        decimals=currency.decimals(),
        locale=settings.LOCALE.replace("_", "-"),
        kiosk_idle_seconds=settings.KIOSK_IDLE_SECONDS,
        player_idle_seconds=settings.PLAYER_IDLE_SECONDS,
        chips=settings.CHIPS,
        demo=settings.DEMO,
    )


class Room(Endpoint):
    authentication_classes = ()

    @operation("get_room", permission=Permission.ENTER, gives=RoomView)
    def get(self, call: Call) -> RoomView:
        """Learn the room's name and its currency."""
        return room_view()
