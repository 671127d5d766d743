"""Knowing a file's columns by their headings."""

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum

from django.conf import settings

from ..models import fold
from ..problems import IMPORT_REFUSED
from .faults import quoted


class Column(StrEnum):
    """What a column can hold, as a message names it."""

    NAME = "name"
    FIRST_NAME = "first name"
    MIDDLE_NAME = "middle name"
    LAST_NAME = "last name"
    CARD = "card"
    BALANCE = "balance"
    BIRTH_DATE = "date of birth"
    DOCUMENT = "document"
    DOCUMENT_KIND = "kind of document"
    PHONE = "phone"
    EMAIL = "email"
    ADDRESS = "address"
    OTHER_ID = "other system's id"
    EXCLUDED_UNTIL = "self-excluded until"


_WHOSE = "(player|customer|member|patron|client|guest)s?"
_NUMBER = "(number|num|no|nr)"
_DOCUMENT = "((id|identity|identification)?(document|doc)|identification)"
# Each is matched against a heading with no case, accents, spaces or punctuation.
_SPELLINGS = {
    Column.NAME: f"({_WHOSE})?(full)?name|player|customer|member|patron",
    Column.FIRST_NAME: "(first|given|fore|christian|f)names?|first",
    Column.MIDDLE_NAME: "middle(names?|initial)?",
    Column.LAST_NAME: "(last|family|sur|l)name|last",
    Column.CARD: f"({_WHOSE}|loyalty|club|membership)?card({_NUMBER}|id)?",
    Column.BALANCE: "(opening|account|current|cash|closing)?(balance|bal)|amount|frontmoney",
    Column.BIRTH_DATE: "dateofbirth|birthdate|birthday|dob|born",
    Column.DOCUMENT: (
        f"({_DOCUMENT}|passport|drivers?licen[cs]e|(national|government)id){_NUMBER}?|id{_NUMBER}"
    ),
    Column.DOCUMENT_KIND: f"({_DOCUMENT}|id)(kind|type)|(kind|type)of({_DOCUMENT}|id)",
    Column.PHONE: f"((home|mobile|cell|tele|contact)?phone|tel|mobile|cell){_NUMBER}?",
    Column.EMAIL: "e?mail(address)?",
    Column.ADDRESS: (
        "(home|street|postal|mailing)?address(line)?[123]?|street|city|town|state|province"
        "|zip(code)?|post(al)?code|country"
    ),
    Column.OTHER_ID: (
        f"((other|old|legacy|external|previous)(systems?)?)?({_WHOSE})?id"
        f"|({_WHOSE}|account|membership)({_NUMBER}|id)"
    ),
    Column.EXCLUDED_UNTIL: (
        "(self)?exclu(ded|sion)(until|till|to|through|thru|ends?|expiry|expires)?(date)?"
    ),
}
_PATTERNS = {column: re.compile(spelling) for column, spelling in _SPELLINGS.items()}
_DATE_FORMAT = re.compile(r"\((dd?|mm?|yy(yy)?)([-/. ](dd?|mm?|yy(yy)?)){2}\)")
_LONGEST = 60
_FIRST_WILL_DO = (Column.PHONE, Column.EMAIL)
_NAME_PARTS = (Column.FIRST_NAME, Column.MIDDLE_NAME, Column.LAST_NAME)


def column_of(heading: str) -> Column | None:
    """Return what a heading stands for, if it is known.

    "Balance (USD)" is known in a room that keeps dollars. "Balance (cents)" never is.
    """
    if len(heading) > _LONGEST:
        return None
    words = _DATE_FORMAT.sub("", fold(heading)).replace("#", "no")
    key = "".join(filter(str.isalnum, words)).removesuffix(settings.CURRENCY.lower())
    return next((column for column, known in _PATTERNS.items() if known.fullmatch(key)), None)


def likeness(cells: Sequence[str]) -> int:
    """Score a row as the headings: how many columns it names, or 0 if none is a name."""
    known = {column_of(cell) for cell in cells if cell} - {None}
    is_named = Column.NAME in known or {Column.FIRST_NAME, Column.LAST_NAME} <= known
    return len(known) if is_named else 0


class Headings:
    """Where each thing is in a file's rows. Only an address can be spread over several columns."""

    def __init__(self, line: int, cells: Sequence[str]) -> None:
        self.cells = [" ".join(cell.split()) for cell in cells]
        found = defaultdict(list)
        for place, heading in enumerate(self.cells):
            if column := column_of(heading):
                found[column].append(place)
        self.places: dict[Column, list[int]] = dict(found)
        if {Column.NAME, Column.FIRST_NAME} <= found.keys():
            for part in _NAME_PARTS:
                self.places.pop(part, None)
        for column, places in self.places.items():
            if column in _FIRST_WILL_DO:
                del places[1:]
            elif len(places) > 1 and column != Column.ADDRESS:
                both = " and ".join(quoted(self.cells[place]) for place in places[:2])
                raise IMPORT_REFUSED(
                    f"Line {line}: {both} could each be the {column}. Delete or rename one."
                )

    def used(self) -> list[tuple[str, str]]:
        """List each heading that is used, from left to right, with what it is taken for."""
        taken = {place: column for column, places in self.places.items() for place in places}
        return [(self.cells[place], str(taken[place])) for place in sorted(taken)]

    def ignored(self) -> list[str]:
        taken = {place for places in self.places.values() for place in places}
        return [
            heading[:_LONGEST]
            for place, heading in enumerate(self.cells)
            if heading and place not in taken
        ]
