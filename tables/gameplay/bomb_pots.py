"""When a bomb pot is due: on request, or after every so many hands."""

from audit.actors import Role
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require

from ..problems import ILLEGAL_ACTION, NOT_YOUR_SEAT
from ..rules.state import Hand, Result
from ..state.table_state import TableState


def are_allowed(state: TableState) -> bool:
    """Return whether the game now played has bomb pots between its ordinary hands."""
    house = state.table.house
    return bool(house.get("bomb_ante")) and not house.get("bomb")


def is_due(state: TableState) -> bool:
    """Return whether the next hand should be a bomb pot."""
    table = state.table
    if not are_allowed(state):
        return False
    every = table.house.get("bomb_every", 0)
    return table.bomb_requested or 0 < every <= (table.hands_since_bomb or 0)


def require_allowed(state: TableState) -> None:
    if not are_allowed(state):
        raise ILLEGAL_ACTION("This table deals no bomb pots on request.")


def hands_before_players_may_ask(state: TableState) -> int:
    """Count the hands until a round has passed since the last, lest a player hold up the game."""
    since = state.table.hands_since_bomb
    return 0 if since is None else max(0, len(state.seats) - since)


def request(state: TableState) -> None:
    """Make the next hand a bomb pot, for those who then agree to it."""
    require(state.actor, Permission.REQUEST_BOMB_POT)
    if state.actor.role != Role.PLAYER:
        state.require_in_charge("Asking for a bomb pot")
    elif state.own_seat is None:
        raise NOT_YOUR_SEAT("Only a player at this table can ask for a bomb pot.")
    require_allowed(state)
    if is_due(state):
        return
    if state.actor.role == Role.PLAYER and (hands := hands_before_players_may_ask(state)):
        more = "1 more hand" if hands == 1 else f"{hands} more hands"
        raise ILLEGAL_ACTION(f"A player can ask for a bomb pot once a round: after {more}.")
    state.table.bomb_requested = True
    state.journal.write(EntryKind.TABLE_BOMB_REQUESTED, {})


def start_counting_again(state: TableState) -> None:
    """Note that a bomb pot has been dealt, or turned down."""
    state.table.bomb_requested = False
    state.table.hands_since_bomb = 0


def count_hand(state: TableState, hand: Hand, result: Result) -> None:
    """Count a finished hand towards the next bomb pot. A void bomb pot is due again."""
    table = state.table
    if not are_allowed(state):
        return
    if hand.terms.house.get("bomb"):
        table.bomb_requested = table.bomb_requested or result.status == "void"
        return
    is_counting = table.hands_since_bomb is not None or table.house.get("bomb_every")
    if is_counting and result.status == "settled":
        table.hands_since_bomb = (table.hands_since_bomb or 0) + 1
