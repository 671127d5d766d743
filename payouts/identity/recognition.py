"""Knowing a person who is registered already, and above all one who must not play."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from audit import crypto

from .. import protection
from ..models import Player, PlayerMark, fold
from ..problems import KNOWN_ALREADY
from .details import Details

Sign = tuple[str, ...]  # Something that a person is known by, with its kind first.


def plain(document: str) -> str:
    """Return a document's number without the case, spaces and punctuation that people vary."""
    return "".join(filter(str.isalnum, fold(document)))


def name_key(name: str) -> str:
    """Return a name's words in a fixed order, so that "Roe, Jo" is "Jo Roe"."""
    words = "".join(char if char.isalnum() else " " for char in fold(name).replace("'", ""))
    return " ".join(sorted(words.split()))


def sure_signs(details: Details) -> list[Sign]:
    """List what only one person can have: a document, and an id in the other system."""
    signs = [("document", plain(details.document)), ("other id", details.other_id)]
    return [sign for sign in signs if sign[1]]


def likely_signs(name: str, details: Details) -> list[Sign]:
    """List what a namesake could have too: a name with a date of birth, or with none known."""
    return [("name", name_key(name), str(details.birth_date or ""))]


def marks_for(player: Player, details: Details) -> list[PlayerMark]:
    """Return the unsaved marks by which a player is to be known again."""
    signs = sure_signs(details) + likely_signs(player.name, details)
    return [PlayerMark(player=player, mark=crypto.fingerprint("mark", *sign)) for sign in signs]


def remember(player: Player, details: Details) -> None:
    """Add to a player's marks. Earlier ones stay, so that a new name hides nobody."""
    add_marks(player, [each.mark for each in marks_for(player, details)])


def add_marks(player: Player, marks: Iterable[bytes | memoryview]) -> None:
    """Give a player those of some marks that they lack. The caller holds the player's row."""
    known = {bytes(mark) for mark in player.marks.values_list("mark", flat=True)}
    lacking = sorted({bytes(mark) for mark in marks} - known)
    PlayerMark.objects.bulk_create(PlayerMark(player=player, mark=mark) for mark in lacking)


def marks_of(signs: Iterable[Sign]) -> list[bytes]:
    """Return the marks to look for, under the present key and each earlier one."""
    return [mark for sign in signs for mark in crypto.fingerprints("mark", *sign)]


def require_new(
    name: str, details: Details, *, namesake: bool = False, own: Player | None = None
) -> None:
    """Refuse a person who has a record already, other than their ``own``.

    ``namesake`` says that somebody has checked: only the name, or name and birthday, is shared.
    It is not believed if somebody who is shut out has both.
    """
    others = Player.objects.filter(merged_into=None).exclude(pk=own.pk if own else 0)
    _refuse_any(others.filter(marks__mark__in=marks_of(sure_signs(details))), "document or id")
    if details.birth_date:
        born_then = others.filter(marks__mark__in=marks_of(likely_signs(name, details)))
        shared = "name and date of birth"
        for player in born_then:  # Too close a match for a cashier's word to let them in.
            protection.require_welcome(player, "second account", f"A player with this {shared}")
        if not namesake:
            _refuse_any(born_then, shared)
    if namesake:
        return
    # A record with no date of birth is weak evidence, which counts only against the shut out.
    undated = Q(marks__mark__in=marks_of(likely_signs(name, Details())))
    undated |= Q(search_name=fold(name), details__birth_date=None)
    for player in others.filter(undated):
        protection.require_welcome(player, "second account", "A player with this name")


def _refuse_any(found: QuerySet[Player], shared: str) -> None:
    """Refuse if anybody was found, and say so plainly if they are excluded or barred."""
    players = list(found)
    for player in players:
        protection.require_welcome(player, "second account", f"A player with this {shared}")
    for player in players:
        if not player.erased_at:
            raise KNOWN_ALREADY(f"{player.name}, with card {player.card}, has this {shared}.")
