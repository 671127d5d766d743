"""Making the floor safe to play on after the database has gone back in time, or a key is lost.

What was played since a backup is gone from the database, but not from the players' minds, nor from
kiosks that are still trying to send it.
"""

from datetime import timedelta

from django.db import transaction

from audit import days
from audit.actors import SYSTEM, Actor, Role
from audit.crypto import WrongKey
from audit.identity.independence import why_not_independent
from audit.log import entries
from audit.log.journal import SETUP, record
from audit.log.kinds import EntryKind
from audit.models import Alarm
from audit.policy import bounds
from audit.problems import FORBIDDEN, INVALID, NOT_FOUND, NOT_INDEPENDENT

from ..gameplay import bomb_pots, hand_log, next_shuffle, settling
from ..gameplay.advance import advance
from ..models import Table
from ..monitoring import heartbeat
from ..state.table_state import TableState, lock_table

# The alarms that a restore leaves, for the service to act on before it serves.
RESTORED = "restored"
MOVED = "moved"  # Restored from a backup after which nothing was played.
_AFTER_RESTORE = "The database was restored from a backup."
_AFTER_MOVE = "The database was restored, and its operator says that nothing was played since."


def note_restore(*, keep_hands: bool) -> None:
    """Leave word for ``finish_restore``. The database may be an earlier release's."""
    name, text = (MOVED, _AFTER_MOVE) if keep_hands else (RESTORED, _AFTER_RESTORE)
    Alarm.objects.update_or_create(name=name, defaults={"text": text})


@transaction.atomic
def finish_restore() -> list[int]:
    """If the database has just been restored, log that, and return the hands that it made void.

    Of several processes that start together, one does it and the others wait.
    """
    noted = {alarm.name for alarm in _take_restore_alarms()}
    if RESTORED in noted:
        return _start_afresh(_AFTER_RESTORE, supervisors=[])
    if MOVED in noted:
        _log(_AFTER_MOVE, hands=[], supervisors=[])
    return []


@transaction.atomic
def void_every_hand(first: Actor, second: Actor, reason: str) -> list[int]:
    """Void every hand in play, even if its key is lost, and return their numbers.

    So that nobody can use it to get out of a losing hand, it takes two supervisors, it cannot pick
    a table, and the service must be stopped.
    """
    if not 0 < len(reason.strip()) <= bounds.REASON_LENGTH:
        raise INVALID(f"Give a reason, of up to {bounds.REASON_LENGTH} characters.")
    if heartbeat.is_anything_running():
        raise FORBIDDEN("The service is running. Stop it first, or void a hand in the console.")
    _require_two_supervisors(first, second)
    return _start_afresh(reason, supervisors=[first.staff, second.staff], even_unreadable=True)


def _require_two_supervisors(first: Actor, second: Actor) -> None:
    """Refuse unless they are two people, and neither could be whoever is at the command line."""
    if {first.role, second.role} != {Role.SUPERVISOR}:
        raise FORBIDDEN("Both must be supervisors.")
    if why_not := why_not_independent(second, first.staff):
        raise NOT_INDEPENDENT(why_not)
    since = days.start_of(days.today() - timedelta(days=1))
    for entry in entries.since(SETUP, since, EntryKind.STAFF_ADDED, EntryKind.STAFF_PASSWORD_SET):
        by_command = entry.content["actor"]["role"] == Role.SYSTEM
        if by_command and entry.data["staff"] in (first.staff, second.staff):
            raise NOT_INDEPENDENT(
                "A supervisor whose password came from `casino staff` today or yesterday cannot "
                "sign for this. Somebody else must."
            )


def _take_restore_alarms() -> list[Alarm]:
    """Take away the word that a restore left, and return it."""
    noted = Alarm.objects.filter(name__in=[RESTORED, MOVED])
    found = list(noted.select_for_update())
    noted.delete()
    return found


def _start_afresh(
    reason: str, supervisors: list[int | None], *, even_unreadable: bool = False
) -> list[int]:
    """Void each table's hand, replace its next shuffle, and move its numbers on."""
    _take_restore_alarms()
    next_shuffle.discard_secrets()
    voided = []
    for table_id, hand in Table.objects.order_by("pk").values_list("pk", "hand"):
        try:
            state = lock_table(table_id, SYSTEM)
        except WrongKey:
            if not even_unreadable:
                raise
            Table.objects.filter(pk=table_id).update(hand_state=None)
            state = lock_table(table_id, SYSTEM)
        _skip_numbers(state)
        if hand:
            _void(state, hand, reason)
            voided.append(hand)
        state.turns = []  # Any that are still to be answered are opened again, under new ids.
        advance(state)
    _log(reason, voided, supervisors)
    return voided


def _skip_numbers(state: TableState) -> None:
    """Move the table's turn ids and its version past any that can have been used and forgotten.

    No table counts a thousand a second, so the time in milliseconds is always beyond them, even if
    one backup is restored twice.
    """
    table = state.table
    milliseconds = int(state.now.timestamp() * 1000)
    table.serial = max(table.serial, milliseconds)
    table.version = max(table.version, milliseconds)


def _void(state: TableState, number: int, reason: str) -> None:
    """Void the table's hand, and end any floor call about it."""
    table = state.table
    table.floor_call = ""
    table.floor_caller = None
    table.floor_request = None
    state.journal.write(EntryKind.HAND_CANCELLED, {"reason": reason}, hand=number)
    if state.in_play:
        settling.void(state, state.in_play)
    else:
        _close_unopened(state, number)


def _close_unopened(state: TableState, number: int) -> None:
    """Close a hand that cannot be decrypted, from what the log says of its start.

    Wagers are posted only when a hand is settled, so every chip is still its seat's.
    """
    started = entries.first_of_hand(number, EntryKind.HAND_STARTED)
    if started is None:
        raise NOT_FOUND(f"The log has no start of hand {number}. Run `casino verify`.")
    data = hand_log.unopened_data(state, started)
    state.journal.write(EntryKind.HAND_CLOSED, data, hand=number)
    table = state.table
    if started.data["terms"]["house"].get("bomb") and bomb_pots.are_allowed(state):
        table.bomb_requested = True
    table.replaces = number
    table.last_hand = number
    table.question = None


def _log(reason: str, hands: list[int], supervisors: list[int | None]) -> None:
    data = {"reason": reason, "hands": hands, "supervisors": supervisors}
    record(SETUP, SYSTEM, EntryKind.RECORD_RECOVERED, data)
