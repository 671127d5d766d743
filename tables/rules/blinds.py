"""The options of games with blinds: straddles, the big-blind ante, kill pots and bomb pots."""

from collections.abc import Collection, Mapping, Sequence

from .button import Lineup
from .house import Amount, Choice, Count, Flag, House
from .state import Result
from .steps.chopping import CHOP

BLIND_OPTIONS = (
    Flag("big_blind_ante", "The big blind alone posts the ante, for the whole table.", False),
    CHOP,
    Choice(
        "kill",
        "Fixed limit: two whole pots running double the next hand's limits, or raise them by half.",
        "none",
        ("none", "full", "half"),
    ),
)
KILL_POT = Amount("kill_pot", "With a kill: the least pot that one scoop must have.", None)
STRADDLE = Choice(
    "straddle",
    "Who may post a live straddle of two big blinds.",
    "none",
    ("none", "under_the_gun", "button", "either"),
)
BOMB_OPTIONS = (
    Amount("bomb_ante", "What each player antes in a bomb pot. Setting it allows them.", None),
    Count(
        "bomb_every",
        "A bomb pot follows every so many hands. With 0, only on request.",
        default=0,
        least=0,
        most=1000,
    ),
    Flag("bomb", "Every hand is a bomb pot: no blinds, and betting begins on the flop.", False),
)


def straddling_seats(house: House, lineup: Lineup) -> list[int]:
    """List the seats that may straddle in a flop game. The button has the first claim."""
    allowed = house.get("straddle", "none")
    seats = [player.seat for player in lineup.players]
    positions = lineup.positions
    if len(seats) < 3 or positions.big_blind not in seats:
        return []
    after_the_blinds = seats[seats.index(positions.big_blind) + 1 :]
    may_straddle = []
    if allowed in ("button", "either") and positions.button in after_the_blinds:
        may_straddle.append(positions.button)
    if allowed in ("under_the_gun", "either"):
        may_straddle += after_the_blinds[:1]
    return may_straddle


def find_straddler(
    house: House, lineup: Lineup, willing: Collection[int], stacks: Sequence[int], needed: int
) -> int | None:
    """Return the place in the line-up of the one who straddles, if anybody does."""
    seats = [player.seat for player in lineup.players]
    for seat in straddling_seats(house, lineup):
        if seat in willing and stacks[seats.index(seat)] >= needed:
            return seats.index(seat)
    return None


def kill_limits(stakes: Mapping[str, int], house: House) -> dict[str, int]:
    """Return the small and the big bet of a kill pot. The killer posts the small one."""
    halves = 4 if house["kill"] == "full" else 3
    return {name: stakes[name] * halves // 2 for name in ("small_bet", "big_bet")}


def sole_winner(result: Result) -> int | None:
    """Return the player who won the whole of every pot, if one did."""
    winners = {share.player for pot in result.pots for share in pot.shares}
    return winners.pop() if len(winners) == 1 else None


def earns_kill(house: House, result: Result, wins_running: int, *, high_low: bool) -> bool:
    """Return whether the sole winner of a hand must post the kill in the next.

    That takes two whole pots running or, in a high-low game, one of the size that the table sets.
    """
    if not high_low:
        return wins_running >= 2
    pot = sum(each.amount for each in result.pots) + result.rake + result.promotional_drop
    least: int = house["kill_pot"]
    return pot >= least
