"""Kiosks and shoes, and who is signed in."""

from datetime import datetime

from rest_framework import serializers

from audit.actors import Actor
from audit.api.endpoint import Call, Endpoint, operation
from audit.api.paging import Page, PageQuery, page_of
from audit.api.service_accounts import ServiceAccountView, account_view
from audit.api.shapes import Body, Done, Text, Whole
from audit.api.staff import StaffView, staff_view
from audit.db import clock
from audit.identity.service_accounts import find_account
from audit.models import Staff
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import NAME_TAKEN, NOT_FOUND
from payouts.api import fields
from payouts.api.players import PlayerView, player_view
from payouts.problems import CLOSED, LOCKED_OUT, WRONG_PIN

from ..access import devices, note_acceptors
from ..comps import lines as comp_lines
from ..models import Device, Table
from ..presenters.table_view import TableView, table_view
from ..presenters.tournament_view import tournaments_of
from ..presenters.types import DeviceKind
from ..problems import BAD_CODE, NEWER_VERSION
from ..state.table_state import TableState, snapshot


class NewDevice(Body):
    """A kiosk, a shoe or a lobby board to add."""

    name = Text(max_length=bounds.NAME_LENGTH)
    kind = serializers.ChoiceField(Device.Kind.values, default="kiosk")
    table = Whole(required=False, help_text="The live table of a shoe.")


class DeviceName(Body):
    """A device's new name."""

    name = Text(max_length=bounds.NAME_LENGTH)


class EnrolBody(Body):
    """The enrolment code that was given when the device was added."""

    code = Text(max_length=40)


class CardAndPin(Body):
    """A player's card number and PIN."""

    card = fields.card_number()
    pin = fields.pin()


class DeviceView(Answer):
    """A kiosk, a card-reading shoe or a lobby board."""

    id: int
    name: str
    kind: DeviceKind
    table: int | None
    enrolled: bool
    revoked: bool
    has_note_acceptor: bool = False
    acceptor_request: int | None = None
    """The request to mark it as having one, while that waits. A kiosk shows it to the signer."""


class DevicePage(Page):
    """A page of devices."""

    results: list[DeviceView]


class Invitation(Answer):
    """A new device, and the code with which it enrols."""

    device: DeviceView
    code: str
    """To be typed into the device. It is shown only this once."""
    expires_at: datetime


class Enrolment(Answer):
    """An enrolled device, and its own token."""

    device: DeviceView
    token: str


class Identity(Answer):
    """Who a token acts for, and at which tables."""

    role: str
    staff: StaffView | None
    device: DeviceView | None
    player: PlayerView | None
    service_account: ServiceAccountView | None = None
    tables: list[TableView]
    """Where the player sits, the dealer deals or the shoe stands, with any open turn."""
    server_time: datetime
    comps: int | None = None
    """The player's comps. Null if the room has never had a rate for them."""
    tournaments: list[int] = []
    """Those that the player is in, or waits for a seat in."""


class SignedIn(Answer):
    """Who is signed in at a kiosk."""

    player: int | None


def device_view(device: Device) -> DeviceView:
    waiting = note_acceptors.waiting_for(device)
    return DeviceView(
        id=device.pk,
        name=device.name,
        kind=device.kind,
        table=device.table_id,
        enrolled=device.enrolment is not None,
        revoked=device.revoked,
        has_note_acceptor=device.has_note_acceptor,
        acceptor_request=waiting.pk if waiting else None,
    )


def _tables_of(actor: Actor) -> list[Table]:
    """List the tables where a player sits, a shoe stands or a dealer deals."""
    if actor.player:
        return list(
            Table.objects.filter(seats__player=actor.player, seats__vouched=True).order_by("pk")
        )
    if actor.device:
        return list(Table.objects.filter(shoes=actor.device))
    return list(Table.objects.filter(dealer=actor.staff)) if actor.staff else []


class Me(Endpoint):
    @operation("get_me", permission=Permission.SEE_ROOM, gives=Identity, refuses=[NEWER_VERSION])
    def get(self, call: Call) -> Identity:
        """Learn who this token is, where it sits, and whose turn it is.

        This one call gives a rebooted kiosk all that it needs to carry on.
        """
        actor = call.actor
        with snapshot():
            return Identity(
                role=actor.role,
                staff=staff_view(Staff.objects.get(pk=actor.staff)) if actor.staff else None,
                device=device_view(Device.objects.get(pk=actor.device)) if actor.device else None,
                player=player_view(actor.player, to_staff=False) if actor.player else None,
                service_account=account_view(find_account(actor.service))
                if actor.service
                else None,
                tables=[table_view(TableState(table, actor)) for table in _tables_of(actor)],
                server_time=clock.estimate(),
                comps=comp_lines.balance_if_given(actor.player) if actor.player else None,
                tournaments=tournaments_of(actor.player) if actor.player else [],
            )


class Devices(Endpoint):
    """The routes that list and add devices."""

    @operation("list_devices", permission=Permission.SEE_SET_UP, takes=PageQuery, gives=DevicePage)
    def get(self, call: Call) -> DevicePage:
        """List the kiosks, shoes and lobby boards."""
        page, cursor = page_of(Device.objects.all(), call.data)
        return DevicePage(results=[device_view(device) for device in page], next=cursor)

    @operation(
        "add_device",
        permission=Permission.SET_UP_DEVICES,
        takes=NewDevice,
        gives=Invitation,
        status=201,
        refuses=[NAME_TAKEN, NOT_FOUND],
        example={"name": "Kiosk 14"},
    )
    def post(self, call: Call) -> Invitation:
        """Add a kiosk, a shoe or a lobby board, and get its enrolment code."""
        device, code = devices.add_device(call.actor, **call.data)
        return Invitation(device=device_view(device), code=code, expires_at=device.code_expires_at)


class Enrol(Endpoint):
    authentication_classes = ()

    @operation(
        "enrol_device",
        permission=Permission.ENTER,
        takes=EnrolBody,
        gives=Enrolment,
        refuses=[BAD_CODE],
        example={"code": "7KQ2-M9XD-4HTB-WZ3F"},
    )
    def post(self, call: Call) -> Enrolment:
        """Trade an enrolment code for the device's own token.

        A repeat with the same key issues a new token, and ends the one issued before.
        """
        device, token = devices.enrol(call.data["code"], call.key)
        return Enrolment(device=device_view(device), token=token)


class Rename(Endpoint):
    @operation(
        "rename_device",
        permission=Permission.SET_UP_DEVICES,
        takes=DeviceName,
        gives=DeviceView,
        refuses=[NOT_FOUND, NAME_TAKEN],
    )
    def post(self, call: Call, device_id: int) -> DeviceView:
        """Give a device another name."""
        return device_view(devices.rename(call.actor, device_id, **call.data))


class Revoke(Endpoint):
    @operation(
        "revoke_device", permission=Permission.SET_UP_DEVICES, gives=DeviceView, refuses=[NOT_FOUND]
    )
    def post(self, call: Call, device_id: int) -> DeviceView:
        """End a device's token for good."""
        return device_view(devices.revoke(call.actor, device_id))


class PlayerSignIn(Endpoint):
    @operation(
        "player_sign_in",
        permission=Permission.USE_KIOSK,
        takes=CardAndPin,
        gives=PlayerView,
        refuses=[WRONG_PIN, LOCKED_OUT, CLOSED],
        example={"card": "100000000001", "pin": "4071"},
    )
    def post(self, call: Call) -> PlayerView:
        """Sign a player in at this kiosk.

        From then on the kiosk's token acts for the player. Five wrong PINs running lock the card.
        """
        actor = devices.sign_in(call.actor, call.data["card"], call.data["pin"], call.key)
        return player_view(actor.player or 0, to_staff=False)


class PlayerActivity(Endpoint):
    @operation("note_activity", permission=Permission.USE_KIOSK, gives=SignedIn, acts=False)
    def post(self, call: Call) -> SignedIn:
        """Say that the screen has been touched, which keeps its player signed in.

        Any command does the same, so this is for a player who only watches or reads.
        """
        return SignedIn(player=call.actor.player)  # Authentication has noted the activity.


class PlayerSignOut(Endpoint):
    @operation("player_sign_out", permission=Permission.USE_KIOSK, gives=Done)
    def post(self, call: Call) -> Done:
        """Sign the player out of this kiosk. Any seats are kept."""
        devices.sign_out(call.actor)
        return Done()
