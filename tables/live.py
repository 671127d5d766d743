"""Starting a hand at a live table."""

from collections.abc import Collection, Mapping

from audit.problems import INVALID
from payouts.currency import show

from . import chips, exposure, hands, mix, side_bets
from .desk import Desk
from .models import Table
from .problems import HAND_IN_PLAY, NOT_IN_HAND, NOT_OPEN, OUT_OF_RANGE, TOO_FEW_PLAYERS
from .rules.steps.banked import ANTES_TO_PLAY


def start_hand(
    desk: Desk,
    antes: Mapping[int, int],
    button: int | None = None,
    game: str | None = None,
    bettors: Collection[int] = (),
) -> None:
    """``antes`` are a banked game's wagers, by seat. ``game`` is the button's choice."""
    desk.require_dealer("Starting a hand")
    desk.require_running()
    if desk.play:
        raise HAND_IN_PLAY(f"Hand {desk.play.number} has not been paid yet.")
    if desk.table.status != Table.Status.OPEN:
        raise NOT_OPEN(f"The table is {desk.table.status}.")
    if game or desk.table.choice_due:
        mix.choose(desk, game or desk.table.game)
    if desk.game.banked:
        if button or not antes:
            raise INVALID("A banked game starts with the antes of those who play, and no button.")
        _take_antes(desk, antes, bettors)
        hands.deal_banked_game(desk, antes, desk.actor, bettors)
        return
    if antes:
        raise INVALID("Antes are entered only in a banked game. Here the stakes set them.")
    if len(hands.ready_seats(desk)) < desk.game.seats[0]:
        raise TOO_FEW_PLAYERS(f"A hand needs {desk.game.seats[0]} players who are in, with chips.")
    if button:
        desk.table.next_button = desk.seat(button).number
    hands.deal_pot_game(desk, desk.actor)


def _take_antes(desk: Desk, antes: Mapping[int, int], bettors: Collection[int]) -> None:
    least, most = desk.table.stakes["min_ante"], desk.table.stakes["max_ante"]
    for number, ante in sorted(antes.items()):
        if desk.seat(number).sitting_out:
            raise NOT_IN_HAND(f"Seat {number} is sitting out.")
        if not least <= ante <= most:
            span = f"from {show(least)} to {show(most)}"
            raise OUT_OF_RANGE(f"Seat {number}: an ante is {span}, not {show(ante)}.")
        at_risk = ANTES_TO_PLAY * ante + (side_bets.stake(desk) if number in bettors else 0)
        exposure.check_wager(desk, desk.seats[number], at_risk)
        chips.cover_wager(desk, desk.seats[number], at_risk)
