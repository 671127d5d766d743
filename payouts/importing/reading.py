"""Reading a file's rows as players, and noting each cell that cannot be read for certain."""

import re
import unicodedata
from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple, TypeAlias, TypeVar

from audit import days
from audit.policy import bounds
from audit.problems import Refusal

from ..books import MAX_AMOUNT
from ..currency import show
from ..identity.details import Details
from ..models import fold
from ..problems import IMPORT_REFUSED
from . import amounts, dates
from .faults import MOST_FAULTS, Faults, Unreadable, quoted
from .headings import Column, Headings
from .options import Options
from .rows import Row
from .sheets import TOO_LONG, Record, Sheet, read_sheet

T = TypeVar("T")
Cells: TypeAlias = dict[Column, str]  # Those of one row that are not empty.

_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u00ad\u200b\u200e\u200f\ufeff]")
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'([-+=@\d].*)""")  # How exports keep Excel off a number.
_NOTHING = {"-", "--", "n/a", "na", "null", "none", "nan", "\\n"}
_NAMES = (Column.FIRST_NAME, Column.NAME, Column.MIDDLE_NAME, Column.LAST_NAME)
_TAKEN_AS_WRITTEN = (*_NAMES, Column.BALANCE)  # Null is a surname, and N/A is no balance.
_TOTAL = re.compile(r"(grand |report |(?P<part>sub-? ?|page ))?totals?\b.*")
_SHORTENED = re.compile(r"\d([.,]\d+)?E\+\d+|\d[.,]\d+E\d+", re.IGNORECASE)
_FORMATTED = re.compile(r"(\d+|\d{1,3}(?:[.,']\d{3})+)(?:[.,]00?)?")
_CARD = re.compile(rf"[0-9A-Za-z-]{{1,{bounds.CARD_NUMBER_LENGTH}}}")
_NOT_EXCLUDED = {"no", "n", "false", "0"}
_FOR_GOOD = re.compile(r"permanent(ly)?|life(time)?|for (life|ever)|forever|indefinite(ly)?")


class Reading(NamedTuple):
    """What a file was found to hold. ``rows`` leaves out those with a fault."""

    headings: Headings
    rows: list[Row]
    faults: Faults
    notes: list[str]  # What the uploader should know, though it stops nothing.


def read_players(content: bytes, options: Options) -> Reading:
    """Read a file. One that cannot be split into rows, or has too many or none, is refused."""
    return _Reader(read_sheet(content, options.encoding), options).read()


class _Reader:
    """One pass over a sheet."""

    def __init__(self, sheet: Sheet, options: Options) -> None:
        self.headings = sheet.headings
        places = self.headings.places
        self.name_places = [places[column][0] for column in _NAMES if column in places]
        self.faults = Faults()
        self.notes: list[str] = []
        self.today = days.today()
        self.players: dict[int, Cells] = {}  # By line.
        self.totals: dict[int, Cells] = {}
        self._sort_out(sheet.records)
        born_or_excluded = self._texts(Column.BIRTH_DATE) | self._texts(Column.EXCLUDED_UNTIL)
        self.date_order = options.date_order or dates.order_shown(born_or_excluded)
        self.decimal_mark = options.decimal_mark or amounts.mark_shown(self._texts(Column.BALANCE))

    def read(self) -> Reading:
        rows = []
        for line, cells in self.players.items():
            if len(self.faults.found) > MOST_FAULTS:
                break
            if row := self._player(line, cells):
                rows.append(row)
        if not self.faults:
            self._check_total(sum(row.balance for row in rows))
            self._find_unlabelled_total(rows)
            self._take_notes(rows)
        return Reading(self.headings, rows, self.faults, self.notes)

    def _sort_out(self, records: list[Record]) -> None:
        """Tell the players from totals, repeated headings, and rows whose cells have slipped."""
        headed = len(self.headings.cells)
        widths = [len(record.cells) for record in records]
        # A separator may end every row but the headings.
        widest = max(headed, min(widths)) if len(records) > 1 else headed
        others = {record.line for record in records if self._is_no_player(record)}
        if len(records) - len(others) > bounds.IMPORTED_ROWS.most:
            raise IMPORT_REFUSED(TOO_LONG)
        for line, cells in records:
            if len(cells) > widest or "".join(cells[headed:]).strip():
                self.faults.add(
                    line,
                    f"It has {len(cells)} cells under {headed} headings. "
                    "Put quotation marks round any value that has the separator in it.",
                )
            elif line not in others:
                self.players[line] = self._cells(cells)
            elif (label := self._total_label(cells)) and not label["part"]:
                self.totals[line] = self._cells(cells)
        if not (self.players or self.faults):
            raise IMPORT_REFUSED("The file has headings, and no players below them.")

    def _is_no_player(self, record: Record) -> bool:
        return record.cells == self.headings.cells or bool(self._total_label(record.cells))

    def _total_label(self, cells: list[str]) -> re.Match[str] | None:
        """Return the match if a row has Total for its name, or has no name and begins with it."""
        names = (cells[place].strip() for place in self.name_places if place < len(cells))
        label = next((name for name in names if name[:1].isalpha()), None)
        label = label or next(cell.strip() for cell in cells if cell.strip())
        return _TOTAL.fullmatch(label.lower())

    def _cells(self, cells: list[str]) -> Cells:
        found: Cells = {}
        for column, places in self.headings.places.items():
            for place in places:
                text = _clean(cells[place]) if place < len(cells) else ""
                if text and (column in _TAKEN_AS_WRITTEN or text.lower() not in _NOTHING):
                    found[column] = f"{found[column]}, {text}" if column in found else text
        return found

    def _texts(self, column: Column) -> set[str]:
        return {cells[column] for cells in self.players.values() if column in cells}

    def _player(self, line: int, cells: Cells) -> Row | None:
        """Read one row, or note all of its faults and return nothing."""
        faults_before = len(self.faults.found)

        def read(column: Column, reader: Callable[[str], T], empty: T) -> T:
            return self._read(line, cells, column, reader, empty)

        name = _name(cells)
        if fault := self._fault_of_name(name, cells):
            self.faults.add(line, fault)
        card = read(Column.CARD, _card, "")
        balance = read(Column.BALANCE, self._amount, 0)
        excluded_until = read(Column.EXCLUDED_UNTIL, self._excluded_until, None)
        details = Details(
            birth_date=read(Column.BIRTH_DATE, self._birth_date, None),
            document=read(Column.DOCUMENT, _whole_number, ""),
            document_kind=cells.get(Column.DOCUMENT_KIND, ""),
            phone=read(Column.PHONE, _whole_number, ""),
            email=cells.get(Column.EMAIL, ""),
            address=cells.get(Column.ADDRESS, ""),
            other_id=read(Column.OTHER_ID, _whole_number, ""),
        )
        if not _is_acceptable(details):
            self._blame_details(line, cells, details)
        if len(self.faults.found) > faults_before:
            return None
        return Row(line, name, card, balance, excluded_until, details)

    def _read(
        self, line: int, cells: Cells, column: Column, reader: Callable[[str], T], empty: T
    ) -> T:
        if column not in cells:
            return empty
        try:
            return reader(cells[column])
        except Unreadable as why:
            self.faults.add(line, f"{column.capitalize()} {quoted(cells[column])} {why}")
            return empty

    def _fault_of_name(self, name: str, cells: Cells) -> str | None:
        if not name:
            return "It has no name. Give one, or write Total there if the row is a total."
        if len(name) > bounds.PLAYER_NAME_LENGTH:
            most = bounds.PLAYER_NAME_LENGTH
            return f"Name {quoted(name)} has over {most} characters. Shorten it."
        if not any(map(str.isalpha, name)) or name.startswith(("#", "=")) or "\ufffd" in name:
            return f"Name {quoted(name)} is not a name. Type it again."
        if cells.keys() <= set(_NAMES) and not self.headings.places.keys() <= set(_NAMES):
            return (
                f"It has only {quoted(name)}. Delete it if it is a note. "
                "If it is a player, fill in another cell, such as a balance of 0."
            )
        return None

    def _blame_details(self, line: int, cells: Cells, details: Details) -> None:
        """Note each detail that registering would refuse, with its value."""
        alone = {
            Column.BIRTH_DATE: Details(birth_date=details.birth_date),
            Column.DOCUMENT: Details(document=details.document),
            Column.DOCUMENT_KIND: Details(document_kind=details.document_kind),
            Column.PHONE: Details(phone=details.phone),
            Column.EMAIL: Details(email=details.email),
            Column.ADDRESS: Details(address=details.address),
            Column.OTHER_ID: Details(other_id=details.other_id),
        }
        for column, detail in alone.items():
            try:
                detail.check()
            except Refusal as refusal:
                value = f"{column.capitalize()} {quoted(cells[column])}"
                self.faults.add(line, f"{value}: {refusal.detail} Correct it, or delete the row.")

    def _amount(self, text: str) -> int:
        return amounts.read_amount(text, self.decimal_mark)

    def _birth_date(self, text: str) -> date:
        return dates.read_date(text, self.date_order, latest_year=self.today.year)

    def _excluded_until(self, text: str) -> date | None:
        """Read an exclusion's last day. One that has ended is no exclusion."""
        longest = self.today + timedelta(days=bounds.DAYS_EXCLUDED.most)
        if fold(text) in _NOT_EXCLUDED:
            return None
        if _FOR_GOOD.fullmatch(fold(text)):
            return longest
        if not any(map(str.isdigit, text)):
            raise Unreadable("does not say when it ends. Write its last day, or Permanent.")
        last_day = dates.read_date(text, self.date_order, latest_year=2099)
        return min(last_day, longest) if last_day >= self.today else None

    def _check_total(self, total: int) -> None:
        """Hold the balances to the file's own total, which shows a row that was lost or misread."""
        if total > MAX_AMOUNT:
            raise IMPORT_REFUSED(
                f"The balances come to {show(total)}. One file may bring {show(MAX_AMOUNT)}."
            )
        stated = {line: cells for line, cells in self.totals.items() if Column.BALANCE in cells}
        sums = [
            self._read(line, cells, Column.BALANCE, self._amount, 0)
            for line, cells in stated.items()
        ]
        # Several totals are either each group's, or those and then the whole file's.
        if sums and not self.faults and total not in (sums[-1], sum(sums)):
            self.faults.add(
                max(stated),
                f"The total is {show(sums[-1])}, but the balances come to {show(total)}. "
                "Look for a row that is missing or wrong, or delete the total.",
            )

    def _find_unlabelled_total(self, rows: list[Row]) -> None:
        """Note a last row that sums the others under some other word: it would double the money."""
        *others, last = rows
        balances = [row.balance for row in others if row.balance]
        if len(balances) > 1 and last.balance == sum(balances) and last.details == Details():
            self.faults.add(
                last.line,
                f"{quoted(last.name)} has the sum of all the other balances. Write Total there if "
                "it is a total. If it is a player, move the row up.",
            )

    def _take_notes(self, rows: list[Row]) -> None:
        if Column.BALANCE not in self.headings.places:
            self.notes.append("No column is headed Balance, so every account opens empty.")
        elif blank := sum(Column.BALANCE not in cells for cells in self.players.values()):
            self.notes.append(f"Players with an empty balance, which is taken as 0: {blank:,}.")
        if Column.EXCLUDED_UNTIL not in self.headings.places:
            self.notes.append("No column is headed Self-excluded until, so nobody is excluded.")
        if undated := sum(not row.details.birth_date for row in rows):
            self.notes.append(f"Players with no date of birth to check their age by: {undated:,}.")
        if cardless := sum(not row.card for row in rows):
            self.notes.append(f"Players who will be given a new card number: {cardless:,}.")
        long_cards = [row.card for row in rows if row.card.isdigit() and len(row.card) > 15]
        if long_cards and not any(card[15:].strip("0") for card in long_cards):
            self.notes.append(
                "Every long card number has only zeros after its 15th digit. Excel does that to "
                "numbers, so compare one with a real card."
            )


def _clean(cell: str) -> str:
    """Return a cell's text on one line, without what nobody can see."""
    if not (cell.isascii() and cell.isprintable()):
        cell = _INVISIBLE.sub("", unicodedata.normalize("NFC", cell))
        cell = cell.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    text = " ".join(cell.split())
    if text.startswith(("=", "'")) and (kept := _KEPT_AS_TEXT.fullmatch(text)):
        return kept[1] or kept[2] or ""
    return text


def _name(cells: Cells) -> str:
    """Join the parts of a name. Beside a last name, Name may be the first name or the whole."""
    whole = cells.get(Column.NAME, "")
    last = cells.get(Column.LAST_NAME, "")
    if whole and last and f" {fold(last)} " in f" {fold(whole).replace(',', ' ')} ":
        return whole
    return " ".join(cells[part] for part in _NAMES if part in cells)


def _whole_number(text: str) -> str:
    """Return a long number's text, unless a spreadsheet has cut its digits off."""
    if _SHORTENED.fullmatch(text):
        raise Unreadable(
            "has lost digits to a spreadsheet. Export the file again, and open this column as Text."
        )
    return text


def _card(text: str) -> str:
    card = _whole_number(text).replace(" ", "")
    if formatted := _FORMATTED.fullmatch(card):
        card = "".join(filter(str.isdigit, formatted[1]))
    if not _CARD.fullmatch(card):
        most = bounds.CARD_NUMBER_LENGTH
        raise Unreadable(f"is not a card number. One has up to {most} letters, digits and hyphens.")
    return card


def _is_acceptable(details: Details) -> bool:
    try:
        details.check()
    except Refusal:
        return False
    return True
