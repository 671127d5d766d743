"""The shuffle of an electronic table's next hand: its secret, and what players add to it.

The table commits to the secret first, so it cannot suit the secret to the players' randomness.
"""

import secrets
from typing import Any, NamedTuple

from audit import crypto
from audit.actors import SYSTEM
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require

from ..models import Table
from ..problems import ALREADY_ADDED, STALE_COMMITMENT
from ..rules.shuffle import SECRET_BYTES, commitment
from ..state.table_state import TableState


class Ingredients(NamedTuple):
    """All that decides a pack: the table's secret, and each seat's randomness in hex."""

    secret: bytes
    randomness: dict[int, str]


def keep_committed(state: TableState) -> None:
    """Commit to a secret for the next hand, unless the table has one or deals real cards."""
    if not state.table.is_live and state.table.next_secret is None:
        commit(state)


def commit(state: TableState) -> bytes:
    """Draw the next hand's secret, log its hash, and return it. An unused one is withdrawn."""
    table = state.table
    secret = secrets.token_bytes(SECRET_BYTES)
    data = {"commitment": commitment(secret)}
    if table.next_shuffle:
        data["withdraws"] = table.next_shuffle["commitment"]
    state.journal.write(EntryKind.SHUFFLE_COMMITTED, data, actor=SYSTEM)
    table.next_shuffle = {"commitment": data["commitment"], "randomness": {}}
    table.next_secret = crypto.encrypt(secret, _context(table))
    return secret


def add_randomness(state: TableState, number: int, commitment: str, randomness: str) -> None:
    """Add a seat's randomness to the shuffle whose commitment its kiosk has seen."""
    require(state.actor, Permission.ADD_RANDOMNESS)
    state.require_kind(Table.Kind.ELECTRONIC, "Adding randomness")
    state.controlled_seat(number, "Adding randomness")
    pending = state.table.next_shuffle
    if not pending or pending["commitment"] != commitment:
        raise STALE_COMMITMENT(
            "That is not the commitment for the next hand. Look at the table again, "
            "and send new randomness."
        )
    if str(number) in pending["randomness"]:
        raise ALREADY_ADDED(f"Seat {number} has added its randomness to the next hand already.")
    pending["randomness"][str(number)] = randomness
    data = {"seat": number, "commitment": commitment, "randomness": randomness}
    state.journal.write(EntryKind.SHUFFLE_ADDED, data)


def take(state: TableState) -> Ingredients:
    """Take the secret and the randomness for the hand that is starting, and leave none behind."""
    table = state.table
    secret = _stored_secret(table) or commit(state)
    randomness = randomness_of(table.next_shuffle)
    table.next_shuffle = table.next_secret = None
    return Ingredients(secret, randomness)


def randomness_of(pending: dict[str, Any] | None) -> dict[int, str]:
    """Return what has been added to a table's ``next_shuffle`` so far, by seat."""
    added = pending["randomness"] if pending else {}
    return {int(seat): randomness for seat, randomness in added.items()}


def discard_secrets() -> None:
    """Make every table commit afresh, as a hand that was lost may have used its secret."""
    Table.objects.update(next_secret=None)


def _stored_secret(table: Table) -> bytes | None:
    """Return the secret that was committed to, unless it was discarded or its key is lost."""
    if table.next_secret is None:
        return None
    try:
        return crypto.decrypt(bytes(table.next_secret), _context(table))
    except crypto.WrongKey:
        return None


def _context(table: Table) -> str:
    """Tie the ciphertext to its table and commitment, so that an old one cannot be put back."""
    committed = table.next_shuffle["commitment"] if table.next_shuffle else ""
    return f"shuffle {table.pk} {committed}"
