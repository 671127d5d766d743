"""Kiosks, shoes and boards: enrolment, revocation, and a player's sign-in at a kiosk."""

import secrets
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from audit import crypto
from audit.actors import ANONYMOUS, Actor, Role
from audit.db.lookups import find, require_free_name
from audit.log.journal import ACCESS, SETUP, journal_of
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require
from audit.problems import INVALID, Refusal
from audit.receipts import in_quotes
from payouts import players
from payouts.problems import CLOSED

from ..models import Device, Table
from ..problems import BAD_CODE

TOKEN_PREFIX = "device"  # noqa: S105
CODE_LIFE = timedelta(hours=1)
# Nothing that looks like something else: 16 of these are nearly 80 bits.
_CODE_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


def add_device(actor: Actor, name: str, kind: str, table: int | None = None) -> tuple[Device, str]:
    """Add a device that has yet to enrol, and return it with the code by which it does so."""
    require(actor, Permission.SET_UP_DEVICES)
    if (kind == Device.Kind.SHOE) != (table is not None):
        raise INVALID("A shoe belongs to one table, and a kiosk or a lobby board to none.")
    if table:
        find(Table.objects.filter(kind=Table.Kind.LIVE), table, "live table")
    code = _new_code()
    with journal_of(SETUP, actor) as journal:
        journal.lock()  # First, so that devices commit in the order of their ids.
        require_free_name(Device.objects.all(), name, "device")
        device = Device.objects.create(
            name=name,
            kind=kind,
            table_id=table,
            code_hash=_code_hash(code),
            code_expires_at=timezone.now() + CODE_LIFE,
        )
        added = {"device": device.pk, "name": name, "kind": kind, "table": table}
        journal.write(EntryKind.DEVICE_ADDED, added)
    return device, code


def enrol(code: str, attempt: str) -> tuple[Device, str]:
    """Trade a code for a token. Only the attempt that first used the code can use it again."""
    enrolment = crypto.fingerprint("enrolment", attempt)
    as_once_sent = crypto.fingerprint("enrolment", in_quotes(attempt))  # To an earlier release.
    with journal_of(ACCESS, ANONYMOUS) as journal:
        device = (
            Device.objects.select_for_update(no_key=True)
            .filter(code_hash=_code_hash(code), code_expires_at__gt=timezone.now(), revoked=False)
            .first()
        )
        if device is None or device.enrolment not in (None, enrolment, as_once_sent):
            raise BAD_CODE("The code is wrong, used or expired. A supervisor can add a new device.")
        journal.write(
            EntryKind.DEVICE_ENROLLED, {"device": device.pk, "repeat": bool(device.enrolment)}
        )
        token, device.token_hash = crypto.new_token(TOKEN_PREFIX)
        device.enrolment = enrolment
        device.player = None
        device.save()
    return device, token


def revoke(actor: Actor, device_id: int) -> Device:
    """End a device's token for good, and sign out any player at it."""
    require(actor, Permission.SET_UP_DEVICES)
    with journal_of(ACCESS, actor) as journal:
        device = find(Device.objects.all(), device_id, "device", lock=True)
        device.revoked = True
        device.token_hash = None
        device.player = None
        device.save()
        journal.write(EntryKind.DEVICE_REVOKED, {"device": device.pk})
    return device


def rename(actor: Actor, device_id: int, name: str) -> Device:
    """Give a device a name that no other has, and log the change."""
    require(actor, Permission.SET_UP_DEVICES)
    with journal_of(SETUP, actor) as journal:
        device = find(Device.objects.all(), device_id, "device", lock=True)
        journal.lock()
        if device.name != name:
            require_free_name(Device.objects.all(), name, "device")
            journal.write(
                EntryKind.DEVICE_RENAMED,
                {"device": device_id, "before": device.name, "after": name},
            )
            device.name = name
            device.save(update_fields=["name"])
    return device


def sign_in(kiosk: Actor, card: str, pin: str, attempt: str) -> Actor:
    """Sign a player in at this kiosk, and out of any other."""
    require(kiosk, Permission.USE_KIOSK)
    with journal_of(ACCESS, kiosk) as journal:
        both = Device.objects.filter(Q(pk=kiosk.device) | Q(player__card=card)).order_by("pk")
        # Lock this kiosk and the one that the player is at now, in the order of their ids.
        list(both.select_for_update(no_key=True, of=["self"]))
        try:
            player = players.check_pin(kiosk, card, pin, attempt)
        except Refusal:
            if not both.filter(pk=kiosk.device or 0, player__card=card).exists():
                sign_out(kiosk)  # Somebody else is at the kiosk now.
            raise
        if player.closed_at:
            raise CLOSED("This card's account is closed. Please see the cashier.")
        sign_out_everywhere(player.pk)
        here = Device.objects.filter(pk=kiosk.device or 0, revoked=False)
        here.update(player=player, active_at=timezone.now())
        journal.write(EntryKind.PLAYER_SIGNED_IN, {"player": player.pk})
    return Actor(Role.PLAYER, device=kiosk.device, player=player.pk)


def sign_out(kiosk: Actor) -> None:
    """Sign the player out of this kiosk. Their seats stay, and their clocks run on."""
    require(kiosk, Permission.USE_KIOSK)
    with journal_of(ACCESS, kiosk) as journal:
        if Device.objects.filter(pk=kiosk.device or 0).exclude(player=None).update(player=None):
            journal.write(EntryKind.PLAYER_SIGNED_OUT, {"player": kiosk.player})


def sign_out_everywhere(player_id: int) -> None:
    """End a player's sign-in, at whichever kiosk it is. Call it before locking the player."""
    Device.objects.filter(player=player_id).update(player=None)


def _new_code() -> str:
    """Return a random enrolment code: four groups of four characters."""
    groups = []
    for _ in range(4):
        groups.append("".join(secrets.choice(_CODE_ALPHABET) for _ in range(4)))
    return "-".join(groups)


def _code_hash(code: str) -> bytes:
    """Hash an enrolment code, whatever its case and punctuation."""
    return crypto.token_hash("".join(filter(str.isalnum, code)).upper())
