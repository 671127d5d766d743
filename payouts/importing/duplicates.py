"""Finding the people in a file who are in it twice, or are registered already."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from audit.db import sql

from .. import protection
from ..identity import recognition
from ..identity.details import Details
from ..identity.recognition import Sign
from ..models import Player, PlayerDetails
from .faults import MOST_FAULTS, Faults, quoted
from .rows import Row, number_key

_MARKED = "SELECT mark, player_id FROM payouts_playermark WHERE mark = ANY(%b::bytea[])"
_MARKS_AT_ONCE = 20_000
_NAME = "name"
_NAME_AND_BIRTH = "name and date of birth"
_OLD_CARD = "imported card"
_ADVICE = {
    _NAME: "If they are two people, give a card, a date of birth or a document.",
    _NAME_AND_BIRTH: "Delete the row. If they are two people, register this one by hand.",
}


class Person:
    """A row, with all that it can be recognised by. That is worked out before any lock is taken."""

    __slots__ = ("marks", "name_key", "row", "undated_marks")

    def __init__(self, row: Row) -> None:
        self.row = row
        self.name_key = recognition.name_key(row.name)
        # For each thing that the row could share with somebody, its mark under each key.
        self.marks = {what: recognition.marks_of([sign]) for what, sign in _signs(row).items()}
        self.undated_marks = recognition.marks_of(recognition.likely_signs(row.name, Details()))

    @property
    def has_only_a_name(self) -> bool:
        return not self.marks

    def marks_to_keep(self) -> list[bytes]:
        """Return the marks that registering would give, and any of the card."""
        kept = [marks[0] for marks in self.marks.values()]
        return kept if self.row.details.birth_date else [*kept, self.undated_marks[0]]


def _signs(row: Row) -> dict[str, Sign]:
    signs = {sign[0]: sign for sign in recognition.sure_signs(row.details)}
    if row.details.birth_date:
        (signs[_NAME_AND_BIRTH],) = recognition.likely_signs(row.name, row.details)
    if row.card and not signs:
        # Nothing else would know this player again once the card had been replaced.
        signs["card"] = (_OLD_CARD, number_key(row.card))
    return signs


def find_repeats(people: Sequence[Person], faults: Faults) -> None:
    """Note each row that is of the same person as an earlier one."""
    first_lines: dict[tuple[str, str | bytes], int] = {}
    first_of_name: dict[str, Person] = {}
    for person in people:
        row = person.row
        keys: dict[str, str | bytes] = {what: marks[0] for what, marks in person.marks.items()}
        keys |= {"card": number_key(row.card), "other id": number_key(row.details.other_id)}
        shared = [
            (what, first_lines.setdefault((what, key), row.line))
            for what, key in keys.items()
            if key
        ]
        namesake = first_of_name.setdefault(person.name_key, person)
        if person.has_only_a_name or namesake.has_only_a_name:
            shared.append((_NAME, namesake.row.line))
        for what, line in shared:
            if line != row.line:
                advice = _ADVICE.get(what, "Keep one row, or correct the wrong one.")
                faults.add(row.line, f"{_subject(row, what)} is on line {line} too. {advice}")
                break


class _Match(NamedTuple):
    row: Row
    what: str
    player: int


def find_registered(people: Sequence[Person], faults: Faults) -> None:
    """Note each row of somebody who has a record, or has the name of one who is shut out."""
    register = _Register(people)
    matches = []
    for person in people:
        if match := next(register.matches(person), None):
            matches.append(match)
        if len(matches) > MOST_FAULTS:
            break
    players = Player.objects.select_related("merged_into").in_bulk(each.player for each in matches)
    for row, what, number in matches:
        player = players[number].merged_into or players[number]
        advice = _ADVICE.get(what, "Delete the row, or correct it.")
        who = f"{player.name}, with card {player.card}, who is registered already"
        if player.erased_at:
            who = "a player whose details were erased"
        if protection.is_excluded(player) or protection.is_barred(player):
            who += " and is self-excluded" if protection.is_excluded(player) else " and is barred"
            advice = "Delete the row. If they are two people, register this one by hand."
        faults.add(row.line, f"{_subject(row, what)} is that of {who}. {advice}")


class _Register:
    """The registered players, by each thing that some rows could share with them."""

    def __init__(self, people: Sequence[Person]) -> None:
        players = Player.objects.values_list("card", "pk")
        self.cards = {number_key(card): number for card, number in players.iterator()}
        ids = PlayerDetails.objects.exclude(other_id="").values_list("other_id", "pk")
        self.other_ids = {number_key(other_id): number for other_id, number in ids.iterator()}
        self.marked = _marked(people)
        self.names: dict[str, int] = {}
        if any(person.has_only_a_name for person in people):
            names = Player.objects.values_list("name", "pk").iterator()
            self.names = {recognition.name_key(name): number for name, number in names}
        now = timezone.now()
        shut_out = Player.objects.filter(Q(excluded_until__gt=now) | Q(barred_until__gt=now))
        self.shut_out = set()
        self.shut_out_names = defaultdict(list)
        for number, name, born in shut_out.values_list("pk", "name", "details__birth_date"):
            self.shut_out.add(number)
            self.shut_out_names[recognition.name_key(name)].append((number, born))

    def matches(self, person: Person) -> Iterator[_Match]:
        """Yield the players that a row could be, the surest first."""
        row = person.row
        if number := self.cards.get(number_key(row.card)):
            yield _Match(row, "card", number)
        if number := self.other_ids.get(number_key(row.details.other_id)):
            yield _Match(row, "other id", number)
        for what, marks in person.marks.items():
            yield from (_Match(row, what, number) for number in self._bearers(marks))
        if person.has_only_a_name and person.name_key in self.names:
            yield _Match(row, _NAME, self.names[person.name_key])
        # Otherwise a name counts only against the shut out, unless two birthdays tell them apart.
        for number in self._bearers(person.undated_marks):
            if person.has_only_a_name or number in self.shut_out:
                yield _Match(row, _NAME, number)
        for number, born in self.shut_out_names.get(person.name_key, ()):
            if not (born and row.details.birth_date):
                yield _Match(row, _NAME, number)

    def _bearers(self, marks: list[bytes]) -> list[int]:
        return [number for mark in marks for number in self.marked.get(mark, ())]


def _marked(people: Sequence[Person]) -> dict[bytes, list[int]]:
    """Return the players who bear each of these people's marks."""
    wanted = {mark for person in people for marks in person.marks.values() for mark in marks}
    wanted.update(mark for person in people for mark in person.undated_marks)
    listed = list(wanted)
    bearers = defaultdict(list)
    for start in range(0, len(listed), _MARKS_AT_ONCE):
        for mark, number in sql.run(_MARKED, [listed[start : start + _MARKS_AT_ONCE]]):
            bearers[mark].append(number)
    return bearers


def _subject(row: Row, what: str) -> str:
    """Begin a sentence with what a row shares, and its value."""
    values = {
        "card": row.card,
        "document": row.details.document,
        "other id": row.details.other_id,
        _NAME_AND_BIRTH: f"{row.name}, {row.details.birth_date}",
    }
    return f"{what.capitalize()} {quoted(values.get(what, row.name))}"
