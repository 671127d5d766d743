"""The seam between a table and its tournament.

The tournament writes a ``Steering`` on each of its tables. The table obeys it between hands
(``gameplay/steered.py``), and notes on a seat when it has lost its last chip. A table never calls
its tournament, or locks it, so one table holds up no other.
"""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from payouts.books import Kind, account_name


class Hold(StrEnum):
    """Why a table is to deal no further hand for now."""

    NONE = ""
    PAUSED = "paused"
    BREAK = "break"
    DEAL = "deal"
    MOVING = "moving"
    HAND_FOR_HAND = "hand_for_hand"
    KNOCKOUT = "knockout"  # Until the tournament has heard of it.


HOLDS = {
    Hold.PAUSED: "The clock is stopped",
    Hold.BREAK: "The tournament is on a break",
    Hold.DEAL: "A deal has been proposed",
    Hold.MOVING: "Players are changing tables",
    Hold.HAND_FOR_HAND: "Hand for hand: waiting for the other tables",
    Hold.KNOCKOUT: "A player has lost their last chip",
}


@dataclass(frozen=True)
class Steering:
    """What a tournament wants of one of its tables, and what its screens say of the clock."""

    name: str
    number: int  # The table's, within the tournament.
    level: int
    stakes: dict[str, int]
    house: dict[str, Any]
    races: bool
    level_ends: str | None = None  # Null while the clock is stopped.
    hold: str = Hold.NONE
    # In hand-for-hand play, the round that is open and the last in which this table has played.
    round: int = 0
    played: int = 0

    @property
    def has_played_its_round(self) -> bool:
        return bool(self.round) and self.played >= self.round

    def as_stored(self) -> dict[str, Any]:
        return asdict(self) | {"hold": str(self.hold)}


def chips_account(tournament: int, part: int | str | None = None) -> str:
    """Return the account from which a tournament's chips come.

    Each table has a ``part`` of its own, for races and recounts, so that none waits for another.
    """
    return account_name(Kind.ISSUE, tournament if part is None else f"{tournament}-{part}")
