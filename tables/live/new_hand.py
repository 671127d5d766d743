"""Starting a hand at a live table."""

from collections.abc import Collection, Mapping

from audit.policy.permissions import Permission, require
from audit.problems import INVALID
from payouts.currency import money_refusal

from ..gameplay import bomb_pots, mixed_games, starting, table_status
from ..gameplay.advance import advance
from ..problems import (
    HAND_IN_PLAY,
    NOT_IN_HAND,
    OUT_OF_RANGE,
    STAKES_CHANGED,
    TOO_FEW_PLAYERS,
)
from ..seats import agreement, readiness
from ..state.table_state import TableState
from ..wagers import fixed_odds, loss_limits, side_bets


def start_hand(
    state: TableState,
    antes: Mapping[int, int],
    button: int | None = None,
    game: str | None = None,
    bettors: Collection[int] = (),
    *,
    bomb: bool | None = None,
    sitting_out: Collection[int] = (),
    side_stakes: Mapping[int, fixed_odds.SideStakes] | None = None,
) -> None:
    """Start a hand at the dealer's word.

    ``antes`` are a banked game's wagers, by seat. ``game`` is the button's choice. ``bomb``
    asks for a bomb pot, or turns down one that is due. The seats ``sitting_out`` skip it.
    ``side_stakes`` are what seats that ante also put on side bets at fixed odds.
    """
    require(state.actor, Permission.DEAL)
    state.require_dealer("Starting a hand")
    state.require_running()
    if state.in_play:
        raise HAND_IN_PLAY(f"Hand {state.in_play.number} has not been paid yet.")
    table_status.require_dealing(state)
    if agreement.note_new_side_bet(state):
        advance(state)
        raise money_refusal(
            STAKES_CHANGED,
            "The side bet now costs {stake}. Tell the players, and bring back each who agrees.",
            stake=side_bets.stake(state),
        )
    if game or state.table.choice_due:
        mixed_games.choose(state, game or state.table.game)
    if bomb is None:
        bomb = bomb_pots.is_due(state)
    if bomb:
        bomb_pots.require_allowed(state)
    elif sitting_out:
        raise INVALID("sitting_out is for a bomb pot.")
    if state.game.banked:
        if button or not antes:
            raise INVALID("A banked game starts with the antes of those who play, and no button.")
        given = side_stakes or {}
        stakes = {seat: fixed_odds.checked(state, seat, given.get(seat, {})) for seat in antes}
        _take_antes(state, antes, bettors, stakes)
        starting.deal_banked_game(state, antes, state.actor, bettors, stakes)
        return
    if antes:
        raise INVALID("Antes are entered only in a banked game. Here the stakes set them.")
    _start_pot_game(state, button, sitting_out, bomb=bomb)


def _start_pot_game(
    state: TableState, button: int | None, sitting_out: Collection[int], *, bomb: bool
) -> None:
    skipping = [state.seat(number) for number in sitting_out]
    playing = [seat.number for seat in readiness.ready_seats(state) if seat not in skipping]
    if len(playing) < state.game.seats[0]:
        raise TOO_FEW_PLAYERS(f"A hand needs {state.game.seats[0]} players who are in, with chips.")
    if button:
        state.table.next_button = state.seat(button).number
    if bomb:
        starting.deal_bomb_pot(state, playing, state.actor)
        return
    if bomb_pots.is_due(state):
        bomb_pots.start_counting_again(state)
    starting.deal_pot_game(state, state.actor)


def _take_antes(
    state: TableState,
    antes: Mapping[int, int],
    bettors: Collection[int],
    side_stakes: Mapping[int, fixed_odds.SideStakes],
) -> None:
    """Check each ante against the stakes and the loss limit."""
    least, most = state.table.stakes["min_ante"], state.table.stakes["max_ante"]
    for number, ante in sorted(antes.items()):
        if state.seat(number).sitting_out:
            raise NOT_IN_HAND(f"Seat {number} is sitting out.")
        if not least <= ante <= most:
            raise money_refusal(
                OUT_OF_RANGE,
                f"Seat {number}: an ante is from {{least}} to {{most}}, not {{given}}.",
                least=least,
                most=most,
                given=ante,
            )
        state.require_whole_chips(f"Seat {number}: an ante", ante)
        at_risk = fixed_odds.at_risk(state, ante, side_stakes[number])
        at_risk += side_bets.stake(state) if number in bettors else 0
        loss_limits.check_wager(state, state.seats[number], at_risk)
