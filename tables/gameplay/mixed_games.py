"""A table with several games: rotating through them, or letting the button choose."""

from audit.actors import SYSTEM, Actor
from audit.log.kinds import EntryKind

from ..models import Table
from ..problems import ILLEGAL_ACTION
from ..state.table_state import Phase, TableState


def codes(table: Table) -> list[str]:
    """List the codes of the table's games, in order."""
    return [entry["game"] for entry in table.games]


def count_hand(state: TableState, players: int) -> None:
    """Count a settled hand, and move to the next game or call for a choice when that is due.

    A carried pot or a jack pot that is due is played out first.
    """
    table = state.table
    if len(table.games) < 2:
        return
    table.hands_of_game += 1
    by_choice = table.mix == Table.Mix.CHOICE
    due = table.hands_per_game or (1 if by_choice else players)
    if table.hands_of_game < due or table.carried_by or table.carryover.get("next"):
        return
    if by_choice:
        table.choice_due = True
    else:
        switch_game(state, (codes(table).index(table.game) + 1) % len(table.games), SYSTEM)


def choose(state: TableState, code: str, actor: Actor | None = None) -> None:
    """Switch to the game that the button chose. Refuse if no choice is due."""
    table = state.table
    lowered = [each.lower() for each in codes(state.table)]
    if not table.choice_due:
        raise ILLEGAL_ACTION("No choice of game is due.")
    if code.lower() not in lowered:
        raise ILLEGAL_ACTION(
            f"This table does not play {code!r}. It has: {', '.join(codes(table))}."
        )
    switch_game(state, lowered.index(code.lower()), actor)
    if state.phase == Phase.CHOOSING_GAME:
        table.next_deal_at = state.now
    table.choice_due = False
    table.chooser = None


def switch_game(state: TableState, place: int, actor: Actor | None) -> None:
    """Make the game at a place in the table's list the one that is played."""
    table = state.table
    entry = table.games[place]
    table.game = entry["game"]
    table.stakes = entry["stakes"]
    table.house = entry["house"]
    table.hands_of_game = 0
    state.journal.write(EntryKind.TABLE_GAME, {"game": table.game}, actor=actor)
