"""What a promotion judges: the cards that were shown down, and nothing that stayed hidden."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from ..cards import UNKNOWN, Cards
from ..errors import Illegal
from ..game import Game
from ..ranking import Ranked, best_of
from ..state import Hand, Holder, Player
from ..steps.dealing import Deal, check_distinct, count_cards
from ..terms import Terms

_HOLDEM_HOLE_CARDS = 2
_BOARD_CARDS = 5
_MOST_OMAHA_CARDS = 6


@dataclass(frozen=True)
class ShownHand:
    """One seat's cards, and the high hand that they make."""

    seat: int
    cards: Cards
    ranked: Ranked
    hole_cards_play: bool


@dataclass(frozen=True)
class Showing:
    """The end of one hand, as the table saw it."""

    board: Cards
    shown: tuple[ShownHand, ...]
    seats: tuple[int, ...]  # All who were dealt in.
    pot: int  # Before the rake and the drop.
    paid_drop: bool


def showing_of(hand: Hand) -> Showing | None:
    """Return the showdown of a settled hand, if it had one. Run twice, its first board counts."""
    contested = len(hand.live) > 1 or any(event.kind == "muck" for event in hand.events)
    if not (hand.result and hand.result.pots and contested and hand.board.tabled):
        return None
    first = hand.on_each_board()[0]
    shown = [_shown(first, index) for index in hand.live if hand.players[index].tabled]
    return Showing(
        board=first.board.cards,
        shown=tuple(shown),
        seats=hand.terms.seats,
        pot=hand.pot,
        paid_drop=bool(hand.result.promotional_drop),
    )


def entered_hands(game: Game, board: Cards, cards: Mapping[int, Cards]) -> tuple[ShownHand, ...]:
    """Rank the cards that a dealer says each seat showed, or refuse what no deal could give."""
    every_card = board + tuple(card for own in cards.values() for card in own)
    if UNKNOWN in every_card:
        raise Illegal("cards_required", "Name every card.")
    check_distinct(every_card)
    _check_counts(game, board, cards)
    terms = Terms(game.code, stacks=(0,) * len(cards), seats=tuple(cards))
    hand = Hand(game, terms, [Player(up=own) for own in cards.values()], Holder(up=board))
    return tuple(_shown(hand, index) for index in range(len(cards)))


def board_size(game: Game) -> int:
    return sum(step.board for step in game.steps if isinstance(step, Deal))


def _check_counts(game: Game, board: Cards, cards: Mapping[int, Cards]) -> None:
    on_the_board = board_size(game)
    if len(board) != on_the_board:
        has = f"a board of {count_cards(on_the_board)}" if on_the_board else "no board"
        raise Illegal("wrong_card_count", f"{game.name} has {has}. You gave {len(board)}.")
    least = sum(step.down + step.up for step in game.steps if isinstance(step, Deal))
    most = _MOST_OMAHA_CARDS if game.has_option("hole_cards") else least
    for seat, own in cards.items():
        if not least <= len(own) <= most:
            holds = count_cards(least) if least == most else f"{least} to {most} cards"
            raise Illegal("wrong_card_count", f"Seat {seat} holds {holds}, not {len(own)}.")


def _shown(hand: Hand, index: int) -> ShownHand:
    own = hand.players[index].cards
    ranked = hand.game.rank(hand, index)
    plays = _hole_cards_play(own, hand.board.cards, ranked)
    return ShownHand(hand.terms.seats[index], own, ranked, plays)


def _hole_cards_play(own: Cards, board: Cards, ranked: Ranked) -> bool:
    """Say whether a hold'em hand is at its best with both hole cards. In other games it always is.

    A kicker that ties with the board's counts as playing.
    """
    if len(own) != _HOLDEM_HOLE_CARDS or len(board) != _BOARD_CARDS:
        return True
    return best_of(own + three for three in combinations(board, 3)).value == ranked.value
