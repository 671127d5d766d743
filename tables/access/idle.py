"""Who each device's token acts for, given that a player's sign-in ends when it is left idle.

A sign-in is idle once its kiosk has sent no command for ``PLAYER_IDLE_SECONDS``, unless the player
is playing at a table that has a hand in play. Reading and streaming do not count.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from audit.actors import SYSTEM, Actor, Role
from audit.db import sql
from audit.log.journal import ACCESS, journal_of
from audit.log.kinds import EntryKind

from ..models import Device

_NOTED_EVERY = timedelta(seconds=5)

# With CASE, seats are looked at only for a sign-in that is past the limit.
_IS_IDLE = """
    CASE WHEN device.player_id IS NOT NULL AND device.active_at < %s THEN NOT EXISTS (
        SELECT FROM tables_seat seat JOIN tables_table ON tables_table.id = seat.table_id
        WHERE seat.player_id = device.player_id AND seat.vouched AND NOT seat.sitting_out
            AND tables_table.hand IS NOT NULL
    ) ELSE false END
"""
_HOLDERS = f"""
    SELECT token_hash, id, kind, player_id, {_IS_IDLE} AS is_idle
    FROM tables_device device WHERE token_hash
"""  # noqa: S608
# Activity is noted by the statement that finds the holder, so that an action needs no other.
_ACTIVE_HOLDER = f"""
    WITH holder AS ({_HOLDERS} = %s), noted AS (
        UPDATE tables_device device SET active_at = %s FROM holder
        WHERE device.id = holder.id AND device.player_id = holder.player_id
            AND NOT holder.is_idle AND device.active_at < %s
    )
    SELECT * FROM holder
"""  # noqa: S608
_LOCK_IDLE = f"""
    SELECT id, player_id FROM tables_device device
    WHERE id = coalesce(%s, id) AND {_IS_IDLE} ORDER BY id FOR NO KEY UPDATE SKIP LOCKED
"""  # noqa: S608


class _Holder(NamedTuple):
    """The device that has a token, and the player who last signed in at it."""

    token_hash: bytes
    device: int
    kind: str
    player: int | None
    is_idle: bool

    @property
    def actor(self) -> Actor:
        if self.player and not self.is_idle:
            return Actor(Role.PLAYER, device=self.device, player=self.player)
        return Actor(Role(self.kind), device=self.device)


def actors_of(hashes: Collection[bytes]) -> dict[bytes, Actor]:
    """Return who each device's token acts for, by the token's hash. It writes nothing."""
    among, param = sql.among(hashes)
    rows = sql.run(f"{_HOLDERS} {among}", [_idle_before(), param])
    return {holder.token_hash: holder.actor for holder in map(_Holder._make, rows)}


def actor_of_request(token_hash: bytes, *, is_activity: bool) -> Actor | None:
    """Return who a request's token acts for, and end an idle sign-in or note its use."""
    if is_activity:
        now = timezone.now()
        rows = sql.run(_ACTIVE_HOLDER, [_idle_before(), token_hash, now, now - _NOTED_EVERY])
    else:
        rows = sql.run(f"{_HOLDERS} = %s", [_idle_before(), token_hash])
    if not rows:
        return None
    holder = _Holder._make(rows[0])
    if holder.is_idle:
        sign_out_idle(holder.device)
    return holder.actor


def sign_out_idle(device_id: int | None = None) -> None:
    """End and log each idle sign-in: at one kiosk, or at all of them."""
    with journal_of(ACCESS, SYSTEM) as journal:
        for device, player in sql.run(_LOCK_IDLE, [device_id, _idle_before()]):
            Device.objects.filter(pk=device).update(player=None)
            ended = {"player": player, "device": device, "cause": "idle"}
            journal.write(EntryKind.PLAYER_SIGNED_OUT, ended)


def _idle_before() -> datetime | None:
    """Return the moment since which a sign-in must have been used, or None if there is no limit."""
    limit = settings.PLAYER_IDLE_SECONDS
    return timezone.now() - timedelta(seconds=limit) if limit else None
