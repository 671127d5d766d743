"""Recording what somebody at the window said or showed of who they are."""

from dataclasses import dataclass

from django.utils import timezone

from audit.actors import Actor

from ..models import IdentityCheck, Player
from .details import details_of
from .recognition import plain


@dataclass(frozen=True, slots=True)
class Identity:
    """What a person gave: a guest's name or description, and the number of a document."""

    guest: str = ""
    document: str = ""


NO_IDENTITY = Identity()


def record(actor: Actor, player: int | None, given: Identity) -> IdentityCheck | None:
    """Keep what was given, if anything was."""
    if given == NO_IDENTITY:
        return None
    return IdentityCheck.objects.create(
        player_id=player,
        guest=given.guest,
        document=given.document,
        staff=actor.staff,
        at=timezone.now(),
    )


def is_on_record(player: Player, document: str) -> bool:
    """Say whether a document is the one that the room has for a player."""
    return bool(plain(document)) and plain(document) == plain(details_of(player).document)
