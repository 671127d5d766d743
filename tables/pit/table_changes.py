"""Moving a player, with their stack, from one table to another."""

from audit.actors import Actor, Role
from audit.policy.permissions import Permission, require
from audit.problems import FORBIDDEN, INVALID, NOT_FOUND, one_transaction
from payouts import players
from payouts.books import Kind
from payouts.currency import money_refusal
from payouts.models import PostingKind

from ..gameplay.advance import advance
from ..models import Seat, Table, Wait
from ..problems import OUT_OF_RANGE, SEAT_IN_HAND, SEAT_TAKEN, WRONG_KIND
from ..seats import agreement, leaving, seating
from ..seats.holds import hold_free_seats, note_moved
from ..state.table_state import TableState, lock_table
from ..wagers import carried_pots


def move(
    actor: Actor,
    table: int,
    seat: int,
    to_table: int,
    to_seat: int | None = None,
    *,
    wait: int | None = None,
) -> TableState:
    """Move a seat's occupant and stack to another table, and return that table's state.

    They leave and sit down, or do neither. Between like tables the whole stack moves, whatever the
    buy-in. Whoever a supervisor moves to other games or stakes sits out until they agree.
    With ``wait``, they move only to the seat that is held for that place on a list.
    """
    require(actor, Permission.MOVE_PLAYERS)
    if table == to_table:
        raise INVALID("Name another table.")
    with one_transaction():
        states = {number: lock_table(number, actor) for number in sorted((table, to_table))}
        old = states[table]
        new = states[to_table]
        for state in states.values():
            state.require_cash_game("Changing tables")
        if actor.role == Role.PLAYER:
            old.require_kind(Table.Kind.ELECTRONIC, "Changing tables from a kiosk")
        sitter = old.controlled_seat(seat, "Changing tables")
        if old.table.kind != new.table.kind:
            raise WRONG_KIND("Chips move between live tables, or between electronic ones.")
        if old.in_hand(sitter):
            raise SEAT_IN_HAND(f"Seat {seat} is in this hand. Wait until it has been paid.")
        player = players.find_player(sitter.player_id, lock=True) if sitter.player_id else None
        if len(old.seats) <= 2:
            carried_pots.break_table(old)
        stack = _stack_to_move(old, sitter, new)
        taken = seating.take_seat(new, player, _seat_to_take(new, sitter, to_seat, wait))
        note_moved(new, sitter.account_id, taken)
        taken.drawn = sitter.drawn
        if sitter.vouched:
            seating.mark_vouched(new, taken)
        leaving.cash_out(old, sitter, 0 if old.table.is_live else None, "moved")
        if player and not old.table.is_live:
            source = players.account_of(player.pk)
        else:
            source = new.account(Kind.CHIPS)
        new.post(PostingKind.TABLE_CHANGE, {source: -stack, taken.account_id: stack})
        if actor.role != Role.PLAYER:
            _sit_out_if_due(old, sitter, new, taken)
        advance(old)
        advance(new)
    return new


def _stack_to_move(old: TableState, sitter: Seat, new: TableState) -> int:
    """Return the chips that go with a sitter, or refuse them if they do not suit the new table."""
    if not old.table.is_followed and new.table.is_followed:
        # Nobody knows this stack, so the new table's dealer counts it in as an add-on.
        leaving.close_unfollowed_play(old, sitter, 0)
    stack = sitter.account.balance
    least, most = new.table.min_buy_in, new.table.max_buy_in
    is_new_game = old.table.stakes != new.table.stakes
    if is_new_game and old.table.is_followed and not least <= stack <= (most or stack):
        raise money_refusal(
            OUT_OF_RANGE, "A stack of {given} is outside that table's buy-in.", given=stack
        )
    return stack


def move_to_held_seat(
    actor: Actor, number: int, table: int | None = None, seat: int | None = None
) -> TableState:
    """Move somebody on a list from where they sit to the seat that is held for them.

    ``table`` and ``seat`` say where they sit, if the list does not know.
    """
    require(actor, Permission.MOVE_PLAYERS)
    wait = Wait.objects.filter(pk=number).first()
    if wait and actor.role == Role.PLAYER and wait.player_id != actor.player:
        raise FORBIDDEN("That place on the list is somebody else's.")
    if wait is None or wait.held_at_id is None:
        raise NOT_FOUND("No seat is held for that place on the list.")
    if not (table and seat):
        seats = present_seats(wait)
        if table or seat or len(seats) != 1:
            raise INVALID("Name the table and the seat where they sit now.")
        table, seat = seats[0].table_id, seats[0].number
    return move(actor, table, seat, wait.held_at_id, wait=number)


def present_seats(wait: Wait) -> list[Seat]:
    """List the seats from which somebody on a list is known to be able to move."""
    seats = Seat.objects.filter(table__kind=wait.kind)
    if wait.sitting:
        return list(seats.filter(account=wait.sitting))
    return list(seats.filter(player=wait.player_id)) if wait.player_id else []


def _seat_to_take(
    new: TableState, sitter: Seat, wanted: int | None, wait: int | None
) -> int | None:
    """Return the seat to move to: the one wanted, or else one that is held for the sitter.

    A guest who was listed with no seat is known only by a name. They are taken to be this sitter
    if the caller says so, or if theirs is the one change of table and no other seat is free.
    """
    holds = hold_free_seats(new)
    own = [number for number, hold in holds.items() if hold.is_for(sitter)]
    by_name = [
        number
        for number, hold in holds.items()
        if sitter.player_id is None and hold.guest and not present_seats(hold)
    ]
    if wait:
        wanted = next((number for number, hold in holds.items() if hold.pk == wait), None)
        if wanted is None:
            raise NOT_FOUND("No seat is held for that place on the list.")
    if wanted in holds and wanted not in own + by_name:
        raise SEAT_TAKEN(f"Seat {wanted} is held for somebody else on the waiting list.")
    if wanted or own:
        return wanted or own[0]
    if by_name and len(new.seats) + len(holds) >= new.table.seat_count:
        changes = [number for number in by_name if holds[number].table_id]
        if len(changes) == 1:
            return changes[0]
        names = " and ".join(holds[number].guest for number in by_name)
        raise SEAT_TAKEN(
            f"The table is full, with a seat held for {names}. "
            "If it is this guest's, move them from the waiting list."
        )
    return None


def _sit_out_if_due(old: TableState, sitter: Seat, new: TableState, taken: Seat) -> None:
    """Sit out somebody who was moved to a game that they did not choose, or was sitting out."""
    if sitter.must_agree or agreement.terms_of(old.table) != agreement.terms_of(new.table):
        agreement.ask_again(new, taken, Seat.Change.MOVED)
    elif sitter.known_stake != taken.known_stake:
        agreement.ask_again(new, taken, Seat.Change.STAKES_CHANGED)
    elif sitter.sitting_out:
        seating.sit_out(new, taken.number)
