"""Tallying a hand that was not followed: who was dealt in, what the house took, and who won.

Nobody knows what each seat put into such a pot, so the rake comes from the chips in people's
pockets, and no seat's account gains or loses by the play.
"""

from collections.abc import Collection
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from audit.log.journal import timestamp
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require
from audit.problems import INVALID
from payouts import protection
from payouts.books import Kind
from payouts.models import PostingKind

from ..gameplay import bomb_pots, mixed_games, starting, table_status
from ..gameplay.hand_log import UNVERIFIED, seat_data, summary_data
from ..models import Seat, Table
from ..problems import ILLEGAL_ACTION, NOT_IN_HAND, TOO_FEW_PLAYERS, WRONG_LEVEL
from ..promotions import drops
from ..rules.button import Lineup
from ..rules.pots import divide
from ..seats import readiness
from ..state.table_state import TableState
from .levels import require_unfollowed
from .notes import Notes
from .takings import Takings, checked

_NO_MONEY: dict[str, Any] = {"pot": 0, "rake": 0, "winners": []}


def tally(state: TableState, takings: Takings, charged: Collection[int] | None = None) -> None:
    """Record the hand that has just been dealt, and move the button.

    ``charged`` are the seats that the dealer took a time charge from: by default, all that owe one.
    """
    require_dealing(state, "Tallying a hand")
    table = state.table
    before = _standing(state)
    if table.choice_due:
        mixed_games.choose(state, table.game)
    lineup = _lineup(state)
    dealt = _dealt_in(state, lineup, takings.winners)
    button = lineup.positions.button if lineup else 0
    with_result = table.tracking == Table.Tracking.RESULTS
    drop = drops.drop_at(table)
    money = checked(
        state, takings, with_result=with_result, button=button, drop=drop, players=len(dealt)
    )

    notes = Notes.of(state)
    number = notes.hand_number(state)
    legs = {state.account(Kind.RAKE): money["rake"]} | drops.legs_of(money, table.pk)
    legs[state.account(Kind.CHIPS)] = -sum(legs.values())
    state.post(PostingKind.SETTLEMENT, legs, hand=number)
    charges = _charge_for_time(state, dealt, charged, number)
    version = {"promotions": drop.version} if drop else {}
    _close(state, notes, UNVERIFIED, dealt, money | version, charges)
    last = money | {"hand": number, "charged": sorted(charges)}
    Notes(since=timestamp(state.now), last=last, before_last=before).save(state)
    _move_on(state, lineup, dealt)


def close_void(state: TableState, notes: Notes) -> None:
    """Record the hand being dealt as void. It costs nothing, and the button stays."""
    _close(state, notes, "void", _dealt_in(state, _lineup(state), ()), _NO_MONEY, {})
    Notes(since=timestamp(state.now)).save(state)


def prepare(state: TableState, button: int | None = None, game: str | None = None) -> None:
    """Say where the button stands in the hand being dealt, or which game it has chosen."""
    require_dealing(state, "Placing the button")
    if not (button or game):
        raise INVALID("Give the button's seat, or the game that it has chosen.")
    if game:
        mixed_games.choose(state, game)
    if button:
        state.table.next_button = state.seat(button).number
        state.journal.write(EntryKind.TABLE_BUTTON, {"seat": button})
    notes = Notes.of(state)
    notes.since = notes.since or timestamp(state.now)
    notes.save(state)


def require_dealing(state: TableState, what: str) -> None:
    """Refuse unless the actor is dealing unfollowed hands here, to enough players."""
    require(state.actor, Permission.DEAL)
    state.require_dealer(what)
    require_unfollowed(state, what)
    if state.table.is_rated:
        raise WRONG_LEVEL("A rated table records no hands.")
    state.require_running()
    table_status.require_open(state)
    if not has_enough_players(state):
        raise TOO_FEW_PLAYERS(f"A hand needs {state.game.seats[0]} players who are in.")


def has_enough_players(state: TableState) -> bool:
    return len(readiness.ready_seats(state)) >= state.game.seats[0]


def players_dealt_in(state: TableState) -> int:
    """Count the seats in the hand being dealt."""
    return len(_dealt_in(state, _lineup(state), ())) if has_enough_players(state) else 0


def owing_for_time(state: TableState) -> list[int]:
    """List the seats that owe a time charge with the hand being dealt."""
    if not (state.table.time_charge and has_enough_players(state)):
        return []
    dealt = _dealt_in(state, _lineup(state), ())
    return [seat.number for seat in dealt if _owes_for_time(state, seat)]


def _owes_for_time(state: TableState, seat: Seat) -> bool:
    is_paid_up = seat.charged_until and seat.charged_until > state.now
    return bool(state.table.time_charge) and not is_paid_up


def _lineup(state: TableState) -> Lineup | None:
    """Return the hand's line-up, or ``None`` until the dealer has said where the button is."""
    if not (state.table.positions or state.table.next_button):
        return None
    blinds = state.game.has_blinds and not state.table.house.get("bomb")
    return starting.next_lineup(state, blinds=blinds)


def _dealt_in(state: TableState, lineup: Lineup | None, winners: Collection[int]) -> list[Seat]:
    """List the seats in the hand. A winner was in it, even if not yet due to be dealt in."""
    for seat in map(state.seat, winners):
        if seat.player:
            protection.require_admitted(seat.player, f"win for seat {seat.number}")
        if not readiness.is_ready(state, seat):
            raise NOT_IN_HAND(f"Seat {seat.number} is sitting out, so it cannot have won.")
    ready = readiness.ready_seats(state)
    if lineup is None:
        return ready
    numbers = {player.seat for player in lineup.players} | set(winners)
    return [seat for seat in ready if seat.number in numbers]


def _charge_for_time(
    state: TableState, dealt: list[Seat], charged: Collection[int] | None, hand: int
) -> dict[int, int]:
    """Take the time charges, and return them by seat."""
    paying = [seat for seat in dealt if _owes_for_time(state, seat)]
    if charged is not None:
        if not_due := set(charged) - {seat.number for seat in paying}:
            raise ILLEGAL_ACTION(f"Seat {min(not_due)} owes no time charge with this hand.")
        paying = [seat for seat in paying if seat.number in charged]
    charge = state.table.time_charge or 0
    # A seat that has paid more than it bought is paying from its winnings.
    won = {seat.account_id: max(0, charge - seat.account.balance) for seat in paying}
    state.post(PostingKind.CHIPS_BROUGHT, won | {state.account(Kind.CHIPS): -sum(won.values())})
    legs = {seat.account_id: -charge for seat in paying}
    legs[state.account(Kind.RAKE)] = charge * len(paying)
    state.post(PostingKind.TIME_CHARGE, legs, hand=hand)
    for seat in paying:
        seat.charged_until = state.now + timedelta(minutes=state.table.time_charge_minutes)
    return {seat.number: charge for seat in paying}


def _close(
    state: TableState,
    notes: Notes,
    status: str,
    dealt: list[Seat],
    money: dict[str, Any],
    charges: dict[int, int],
) -> None:
    """Write the hand's closing entry, which is all that the log has of its play."""
    number = notes.hand_number(state)
    shares = divide(money["rake"], [seat.number for seat in dealt])
    seats = [
        seat_data(seat, stack=0, net=0)
        | {"paid": shares[seat.number] + charges.get(seat.number, 0)}
        for seat in dealt
    ]
    data = summary_data(state, status, notes.since or timestamp(state.now)) | {
        **money,
        "tracking": str(state.table.tracking),
        "carried": 0,
        "carry": 0,
        "bank": 0,
        "irregularities": sorted(set(notes.reports)),
        "seats": seats,
    }
    state.journal.write(EntryKind.HAND_CLOSED, data, hand=number)
    state.table.last_hand = number
    state.table.called_clock = None


def _standing(state: TableState) -> dict[str, Any]:
    """Return all that a tally moves on, so that striking it out can put that back."""
    table = state.table
    return {
        "shift": table.shift,
        "game": table.game,
        "table": {
            name: getattr(table, name)
            for name in ("positions", "next_button", "hands_of_game", "choice_due")
        },
        "debts": {
            seat.account_id: [seat.owes_small_blind, seat.owes_big_blind]
            for seat in state.seats.values()
        },
    }


def _move_on(state: TableState, lineup: Lineup | None, dealt: list[Seat]) -> None:
    """Move the button and the blinds, and count the hand towards a change of game."""
    table = state.table
    if lineup:
        table.positions = asdict(lineup.positions)
        table.next_button = None
        for sitter in lineup.absent:
            state.seats[sitter.seat].owes_small_blind = sitter.owes_small
            state.seats[sitter.seat].owes_big_blind = sitter.owes_big
    for seat in dealt:
        seat.owes_small_blind = False
        seat.owes_big_blind = False
        seat.straddles = False
    if bomb_pots.is_due(state):
        bomb_pots.start_counting_again(state)
    mixed_games.count_hand(state, len(dealt))
