"""Moving a player, with their stack, from one table to another."""

from audit.actors import Actor, Role
from audit.policy.permissions import Permission, require
from audit.problems import INVALID, one_transaction
from payouts import players
from payouts.books import Kind
from payouts.currency import money_refusal
from payouts.models import PostingKind

from ..gameplay.advance import advance
from ..models import Seat, Table
from ..problems import OUT_OF_RANGE, SEAT_IN_HAND, WRONG_KIND
from ..seats import agreement, leaving, seating
from ..state.table_state import TableState, lock_table
from ..wagers import carried_pots


def move(
    actor: Actor, table: int, seat: int, to_table: int, to_seat: int | None = None
) -> TableState:
    """Move a seat's occupant and stack to another table, and return that table's state.

    They leave and sit down, or do neither. Between like tables the whole stack moves, whatever the
    buy-in. Whoever a supervisor moves to other games or stakes sits out until they agree.
    """
    require(actor, Permission.MOVE_PLAYERS)
    if table == to_table:
        raise INVALID("Name another table.")
    with one_transaction():
        states = {number: lock_table(number, actor) for number in sorted((table, to_table))}
        old = states[table]
        new = states[to_table]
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
        stack = sitter.account.balance
        least, most = new.table.min_buy_in, new.table.max_buy_in
        if old.table.stakes != new.table.stakes and not least <= stack <= (most or stack):
            raise money_refusal(
                OUT_OF_RANGE, "A stack of {given} is outside that table's buy-in.", given=stack
            )
        taken = seating.take_seat(new, player, to_seat)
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


def _sit_out_if_due(old: TableState, sitter: Seat, new: TableState, taken: Seat) -> None:
    """Sit out somebody who was moved to a game that they did not choose, or was sitting out."""
    if sitter.must_agree or agreement.terms_of(old.table) != agreement.terms_of(new.table):
        agreement.ask_again(new, taken, Seat.Change.MOVED)
    elif sitter.known_stake != taken.known_stake:
        agreement.ask_again(new, taken, Seat.Change.STAKES_CHANGED)
    elif sitter.sitting_out:
        seating.sit_out(new, taken.number)
