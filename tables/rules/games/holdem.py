"""The games with a flop: hold'em, short deck and Omaha."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations, product

from ..blinds import BLIND_OPTIONS, BOMB_OPTIONS, KILL_POT, STRADDLE
from ..cards import PACK, RANK, Cards
from ..game import Game, Step
from ..house import Count, House, Option
from ..limits import FIXED_LIMIT, NO_LIMIT, POT_LIMIT, pot_options
from ..lowball import best_eight_or_better
from ..ranking import best_of, best_short_deck
from ..state import Hand
from ..steps.betting import Bet, left_of_big_blind
from ..steps.dealing import Deal
from ..steps.forced import Ante, Blinds
from ..steps.running_twice import RUN_IT_TWICE, SecondBoard
from ..steps.showdown import Showdown

_BOARD_AND_BURNS = 8
_SHORT_PACK = tuple(card for card in PACK if RANK[card] >= 6)
_HOLE_CARDS = Count(
    "hole_cards", "How many cards each player gets. Two still play.", default=4, least=4, most=6
)
_BOARD = (
    "Five more come face up for all: three, then one, then one. "
    "Each deal is followed by a round of betting."
)


@cache
def _with_a_flop(down: int, *, bomb: bool = False) -> tuple[Step, ...]:
    """Return the steps of a flop game in which each player gets ``down`` cards."""
    before_the_flop: tuple[Step, ...] = (
        Ante(),
        Blinds(),
        Deal(down=down),
        Bet(left_of_big_blind, blinds=True),
    )
    if bomb:
        before_the_flop = (Ante(), Deal(down=down))
    return (
        *before_the_flop,
        Deal(board=3, burn=True),
        Bet(),
        Deal(board=1, burn=True),
        Bet(big=True),
        Deal(board=1, burn=True),
        Bet(big=True),
        SecondBoard(),
        Showdown(),
    )


def _players_a_pack_serves(pack: Cards, down: int) -> int:
    return (len(pack) - _BOARD_AND_BURNS) // down


def _adapt(game: Game, house: House) -> Game:
    """Return the game as a bomb pot, or with more hole cards, if the options say so."""
    usual = next(step.down for step in game.steps if isinstance(step, Deal))
    down = house.get("hole_cards", usual)
    if down == usual and not house.get("bomb"):
        return game
    most = _players_a_pack_serves(game.pack, down)
    return replace(
        game,
        steps=_with_a_flop(down, bomb=bool(house.get("bomb"))),
        seats=range(2, min(most, game.seats[-1]) + 1),
        most_players=most,
    )


def _options(limit: str, *more: Option) -> tuple[Option, ...]:
    return (*pot_options(limit), *BLIND_OPTIONS, STRADDLE, RUN_IT_TWICE, *BOMB_OPTIONS, *more)


def _two_and_three(hand: Hand, who: int) -> Iterator[Cards]:
    """Return every Omaha hand: two of the player's cards with three from the board."""
    own = combinations(hand.players[who].cards, 2)
    board = combinations(hand.board.cards, 3)
    return (two + three for two, three in product(own, board))


NO_LIMIT_HOLDEM = Game(
    code="NT",
    name="No-limit hold'em",
    rules=f"Each player gets two cards down. {_BOARD} The best five of the seven cards win.",
    seats=range(2, 11),
    steps=_with_a_flop(down=2),
    options=_options(NO_LIMIT),
    phh=True,
    adapt=_adapt,
    most_players=_players_a_pack_serves(PACK, down=2),
)

FIXED_LIMIT_HOLDEM = replace(
    NO_LIMIT_HOLDEM, code="FT", name="Fixed-limit hold'em", options=_options(FIXED_LIMIT)
)

SHORT_DECK = replace(
    NO_LIMIT_HOLDEM,
    code="NS",
    name="Short-deck hold'em",
    rules=f"{NO_LIMIT_HOLDEM.rules} The pack has no twos to fives. A flush beats a full house, "
    "and A-6-7-8-9 is the lowest straight.",
    pack=_SHORT_PACK,
    most_players=_players_a_pack_serves(_SHORT_PACK, down=2),
    rank=lambda hand, who: best_short_deck(hand.players[who].cards + hand.board.cards),
)

OMAHA = replace(
    NO_LIMIT_HOLDEM,
    code="PO",
    name="Pot-limit Omaha",
    rules=f"Each player gets four cards down, or five or six if the table says so. "
    f"{_BOARD} A hand is exactly two of the player's own cards and three from the board.",
    steps=_with_a_flop(down=4),
    options=_options(POT_LIMIT, _HOLE_CARDS),
    most_players=_players_a_pack_serves(PACK, down=4),
    rank=lambda hand, who: best_of(_two_and_three(hand, who)),
)

OMAHA_HIGH_LOW = replace(
    OMAHA,
    code="FO/8",
    name="Omaha high-low",
    rules=f"{OMAHA.rules} The best low hand, of five different ranks no higher than eight, takes "
    "half of the pot.",
    options=_options(FIXED_LIMIT, _HOLE_CARDS, KILL_POT),
    low=lambda hand, who: best_eight_or_better(_two_and_three(hand, who)),
)
