"""Kill pots: who is on a winning streak, and so must post the kill."""

from ..rules.blinds import earns_kill, sole_winner
from ..rules.state import Hand, Result
from ..state.table_state import TableState


def killer(state: TableState) -> int | None:
    """Return the seat that posts the kill in the hand in play, or else in the next."""
    streak = state.table.streak
    if not (streak and streak["kills"] and _has_kill(state)) or streak["game"] != state.table.game:
        return None
    holders = (seat for seat in state.seats.values() if seat.account_id == streak["account"])
    return next((seat.number for seat in holders), None)


def note_winner(state: TableState, hand: Hand, result: Result) -> None:
    """Extend, start or end the streak after a settled hand. A chop or a bomb pot leaves it."""
    if not _has_kill(state) or not result.pots or hand.terms.house.get("bomb"):
        return
    last = state.table.streak
    winner = sole_winner(result)
    if winner is None:
        state.table.streak = None
        return
    streak = {"account": state.seats[hand.terms.seats[winner]].account_id, "game": hand.game.code}
    goes_on = last is not None and streak.items() <= last.items()
    wins = last["wins"] + 1 if last and goes_on else 1
    kills = earns_kill(hand.terms.house, result, wins, high_low=hand.game.low is not None)
    state.table.streak = streak | {"wins": wins, "kills": kills}


def _has_kill(state: TableState) -> bool:
    return bool(state.table.house.get("kill", "none") != "none")
