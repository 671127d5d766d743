"""A player's personal details."""

from dataclasses import asdict, replace
from datetime import date

from rest_framework import serializers

from audit.actors import Actor
from audit.api.endpoint import Call, Endpoint, operation
from audit.api.shapes import Body, Text
from audit.policy import bounds
from audit.policy.permissions import Permission, may
from audit.presenters.answers import Answer
from audit.problems import NOT_FOUND

from .. import players, protection
from ..identity.details import FIELDS, LENGTHS, details_of, masked
from ..models import Player
from ..problems import KNOWN_ALREADY, NOT_ADMITTED, UNDER_AGE

DETAILS_PROBLEMS = (UNDER_AGE, KNOWN_ALREADY, *NOT_ADMITTED)


def _optional(name: str, help_text: str | None = None) -> Text:
    return Text(max_length=LENGTHS[name], required=False, allow_blank=True, help_text=help_text)


class DetailsBody(Body):
    """Who a player is."""

    birth_date = serializers.DateField(required=False)
    document = _optional("document", "The number of an identity document.")
    document_kind = _optional("document_kind", "What it is, and who issued it.")
    phone = _optional("phone")
    email = _optional("email")
    address = _optional("address")
    other_id = _optional("other_id", "The player's id in the room's other system.")
    namesake = serializers.BooleanField(
        default=False, help_text="Staff have checked that a player of this name is somebody else."
    )


class DetailChanges(DetailsBody):
    """The details to change. What is left out stays."""

    name = Text(max_length=bounds.PLAYER_NAME_LENGTH, required=False)


class DetailsView(Answer):
    """A player's details."""

    name: str
    birth_date: date | None
    document: str
    """A cashier is told only its end, as quoting it is proof of identity."""
    document_kind: str
    phone: str
    email: str
    address: str
    other_id: str
    bar_reason: str
    erased: bool


def details_view(player: Player, viewer: Actor) -> DetailsView:
    details = details_of(player)
    if not may(viewer, Permission.SEE_REPORTS):
        details = replace(details, document=masked(details.document))
    return DetailsView(
        name=player.name,
        bar_reason=player.bar_reason if protection.is_barred(player) else "",
        erased=player.erased_at is not None,
        **asdict(details),
    )


class OnePlayersDetails(Endpoint):
    @operation(
        "get_details", permission=Permission.FIND_PLAYERS, gives=DetailsView, refuses=[NOT_FOUND]
    )
    def get(self, call: Call, player_id: int) -> DetailsView:
        """Read a player's personal details."""
        return details_view(players.find_player(player_id), call.actor)

    @operation(
        "change_details",
        permission=Permission.REGISTER_PLAYERS,
        takes=DetailChanges,
        gives=DetailsView,
        refuses=[NOT_FOUND, *DETAILS_PROBLEMS],
        example={"phone": "555 0100"},
    )
    def post(self, call: Call, player_id: int) -> DetailsView:
        """Rename a player, or change some of their details."""
        player = players.find_player(player_id, lock=True)
        given = {name: call.data[name] for name in FIELDS if name in call.data}
        changed = players.change_details(
            call.actor,
            player_id,
            call.data.get("name", player.name),
            replace(details_of(player), **given),
            namesake=call.data["namesake"],
        )
        return details_view(changed, call.actor)
