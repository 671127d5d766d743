"""Every game that the engine can deal, by its variant code."""

from ..errors import Illegal
from ..game import Game
from . import (
    anaconda,
    baseball,
    caribbean,
    chinese,
    criss_cross,
    draw,
    guts,
    holdem,
    lowball,
    modern_draw,
    stud,
    three_card,
)

GAMES = {
    game.code: game
    for game in (
        caribbean.CARIBBEAN,
        holdem.NO_LIMIT_HOLDEM,
        holdem.FIXED_LIMIT_HOLDEM,
        holdem.SHORT_DECK,
        holdem.OMAHA,
        holdem.OMAHA_HIGH_LOW,
        stud.STUD,
        stud.STUD_HIGH_LOW,
        stud.RAZZ,
        lowball.SINGLE_DRAW,
        lowball.TRIPLE_DRAW,
        lowball.BADUGI,
        draw.DRAW,
        draw.JACKPOT,
        anaconda.ANACONDA,
        baseball.BASEBALL,
        baseball.FOOTBALL,
        criss_cross.CRISS_CROSS,
        chinese.CHINESE,
        guts.GUTS,
        modern_draw.MODERN_DRAW,
        three_card.THREE_CARD,
    )
}


def find_game(code: str) -> Game:
    """Return the game with this variant code, ignoring case and surrounding spaces."""
    for game in GAMES.values():
        if game.code.lower() == code.strip().lower():
            return game
    raise Illegal("unknown_game", f"There is no game {code!r}. There are: {', '.join(GAMES)}.")
