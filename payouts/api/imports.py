"""Importing players from a CSV file."""

from dataclasses import asdict
from datetime import date, datetime

from rest_framework import serializers

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.paging import Page, PageQuery, page_of
from audit.api.shapes import Body, Text
from audit.api.uploads import Upload
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import NOT_FOUND

from ..importing import imports, sheets
from ..importing.imports import Preview, Stage
from ..importing.options import DateOrder, DecimalMark, Encoding, Options
from ..importing.rows import Row
from ..models import PlayerImport
from ..problems import IMPORT_REFUSED, WRONG_STAGE

CSV_FILE = Upload(Permission.IMPORT_PLAYERS, "text/csv", sheets.MOST_BYTES, sheets.TOO_BIG)


class ImportOptions(Body):
    """A file's name, and how to read it."""

    file_name = Text(
        max_length=imports.FILE_NAME_LENGTH, default="players.csv", help_text="For the signer."
    )
    encoding = serializers.ChoiceField(Encoding.choices, required=False, help_text="Or `utf-8`.")
    date_order = serializers.ChoiceField(
        DateOrder.choices, required=False, help_text="Needed if no date in the file shows it."
    )
    decimal_mark = serializers.ChoiceField(
        DecimalMark.choices, required=False, help_text="Needed if no balance in the file shows it."
    )


class ImportedRow(Answer):
    """A player, as read from the file."""

    line: int
    name: str
    card: str
    """If it is empty, a number will be made up."""
    balance: int
    birth_date: date | None
    document: str
    document_kind: str
    phone: str
    email: str
    address: str
    other_id: str
    excluded_until: date | None
    """The last gaming day of a self-exclusion."""


class ImportedColumn(Answer):
    heading: str
    taken_for: str


class ImportPreview(Answer):
    """How a file was read."""

    used: list[ImportedColumn]
    ignored: list[str]
    """The headings of the other columns."""
    notes: list[str]
    """What the uploader should know before confirming."""
    excluded: int
    """How many of the players are self-excluded."""
    first_rows: list[ImportedRow]


class ImportSummary(Answer):
    """A file of players that has passed its checks."""

    id: int
    file_name: str
    stage: Stage
    """`checked` until it is confirmed, and then `waiting` until it is `posted` or `refused`.
    One that is discarded, or left unconfirmed for a day, is `dropped`."""
    count: int
    total: int
    """Of the opening balances."""
    staff: int | None
    """Who uploaded it."""
    at: datetime
    posted_at: datetime | None
    request: int | None
    """The number of its request for a second signature."""


class ImportView(ImportSummary):
    """A file of players, and how it was read."""

    preview: ImportPreview | None
    """Null once the rows have been posted or dropped."""


class ImportPage(Page):
    results: list[ImportSummary]


def import_summary(file: PlayerImport) -> ImportSummary:
    request = imports.request_of(file)
    return ImportSummary(
        id=file.pk,
        file_name=file.file_name,
        stage=imports.stage_of(file),
        count=file.count,
        total=file.total,
        staff=file.staff,
        at=file.at,
        posted_at=file.posted_at,
        request=request.pk if request else None,
    )


def import_view(number: int) -> ImportView:
    file = imports.find_import(number)
    preview = imports.preview_of(file)
    return ImportView(
        **import_summary(file).model_dump(), preview=_preview_view(preview) if preview else None
    )


def _preview_view(preview: Preview) -> ImportPreview:
    return ImportPreview(
        used=[ImportedColumn(heading=heading, taken_for=use) for heading, use in preview.used],
        ignored=preview.ignored,
        notes=preview.notes,
        excluded=preview.excluded,
        first_rows=[_row_view(row) for row in preview.first_rows],
    )


def _row_view(row: Row) -> ImportedRow:
    return ImportedRow(
        line=row.line,
        name=row.name,
        card=row.card,
        balance=row.balance,
        excluded_until=row.excluded_until,
        **asdict(row.details),
    )


class Imports(Endpoint):
    upload = CSV_FILE

    @operation(
        "list_imports", permission=Permission.IMPORT_PLAYERS, takes=PageQuery, gives=ImportPage
    )
    def get(self, call: Call) -> ImportPage:
        """List the files of players that have been uploaded."""
        page, cursor = page_of(imports.all_imports(), call.data)
        return ImportPage(results=[import_summary(file) for file in page], next=cursor)

    @operation(
        "upload_import",
        permission=Permission.IMPORT_PLAYERS,
        takes=ImportOptions,
        upload=CSV_FILE,
        gives=ImportView,
        status=201,
        refuses=[IMPORT_REFUSED],
    )
    def post(self, call: Call) -> ImportView:
        """Check a CSV file of players and their balances, and give its preview.

        The body is the file itself, of up to 100,000 players. Nobody is registered yet. A refusal's
        `errors` has the first 100 faults, under keys such as `line 7`.
        """
        options = dict(call.data)
        file_name = options.pop("file_name")
        return import_view(imports.upload(call.actor, file_name, call.file, Options(**options)).pk)


class OneImport(Endpoint):
    @operation(
        "get_import", permission=Permission.IMPORT_PLAYERS, gives=ImportView, refuses=[NOT_FOUND]
    )
    def get(self, call: Call, number: int) -> ImportView:
        """Get an import's stage, and its preview."""
        return import_view(number)


class ConfirmImport(Endpoint):
    @operation(
        "confirm_import",
        permission=Permission.IMPORT_PLAYERS,
        gives=ImportSummary,
        refuses=[NOT_FOUND, WRONG_STAGE, IMPORT_REFUSED],
    )
    def post(self, call: Call, number: int) -> ImportSummary:
        """Confirm your own upload, which asks for a second signature.

        Signing its `request` checks the rows again, and registers all of the players or none.
        """
        imports.confirm(call.actor, number)
        return import_summary(imports.find_import(number))


class DiscardImport(Endpoint):
    @operation(
        "discard_import",
        permission=Permission.IMPORT_PLAYERS,
        gives=ImportSummary,
        refuses=[NOT_FOUND, WRONG_STAGE],
    )
    def post(self, call: Call, number: int) -> ImportSummary:
        """Drop the rows of your own upload, instead of confirming it."""
        imports.discard(call.actor, number)
        return import_summary(imports.find_import(number))
