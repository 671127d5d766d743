"""An import from its upload to its posting: checked, confirmed, and signed by a second person."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

import orjson
from django.db.models import QuerySet
from django.utils import timezone

from audit import crypto
from audit.actors import Actor
from audit.db import sql
from audit.db.lookups import find
from audit.log.journal import CAGE, SETUP, Journal, journal_of
from audit.log.kinds import EntryKind
from audit.models import SignatureRequest
from audit.policy.permissions import Permission, require
from audit.problems import FORBIDDEN, Refusal, one_transaction
from audit.signatures import Act, Summary

from ..currency import show
from ..models import PlayerImport
from ..problems import IMPORT_REFUSED, WRONG_STAGE
from . import duplicates, posting
from .faults import Faults, quoted
from .headings import Headings
from .options import Options
from .reading import read_players
from .rows import Row, digests_of, pack, unpack

FILE_NAME_LENGTH = 200
PREVIEW_ROWS = 10
KEPT_UNCONFIRMED = timedelta(days=1)
_IMPORTS_LOCK = 0x1390


class Stage(StrEnum):
    CHECKED = "checked"
    WAITING = "waiting"
    POSTED = "posted"
    REFUSED = "refused"
    DROPPED = "dropped"


@dataclass(frozen=True, slots=True)
class Preview:
    """How a file was read, for those who must vouch for it."""

    used: list[tuple[str, str]]  # Each heading, with what it was taken for.
    ignored: list[str]
    notes: list[str]
    excluded: int
    first_rows: list[Row]


def upload(actor: Actor, file_name: str, content: bytes, options: Options) -> PlayerImport:
    """Check a whole file, and keep it to be confirmed. One with any fault is refused."""
    require(actor, Permission.IMPORT_PLAYERS)
    headings, rows, faults, notes = read_players(content, options)
    digests = digests_of(rows)
    if not faults:
        _require_new_file(digests)
    people = [duplicates.Person(row) for row in rows]
    duplicates.find_repeats(people, faults)
    duplicates.find_registered(people, faults)
    if faults:
        raise faults.refusal(_columns_in_words(headings))
    about = {
        "used": headings.used(),
        "ignored": headings.ignored(),
        "notes": notes,
        "excluded": sum(bool(row.excluded_until) for row in rows),
    }
    kept = orjson.dumps(about) + b"\n" + pack(rows)
    with one_transaction():
        sql.lock(_IMPORTS_LOCK)  # So that files commit in the order of their ids.
        file = PlayerImport.objects.create(
            file_name=file_name[:FILE_NAME_LENGTH],
            digest=digests[0],
            count=len(rows),
            total=sum(row.balance for row in rows),
            staff=actor.staff,
            at=timezone.now(),
        )
        file.rows = crypto.encrypt(kept, str(file))
        file.save(update_fields=["rows"])
    return file


def _columns_in_words(headings: Headings) -> str:
    used = ", ".join(heading for heading, _ in headings.used())
    return f"Columns used: {used}. Ignored: {', '.join(headings.ignored()) or 'none'}."


def _require_new_file(digests: Sequence[str]) -> None:
    """Refuse rows that have been posted, or that wait for a signature."""
    for earlier in all_imports().filter(digest__in=digests):
        name = quoted(earlier.file_name)
        if earlier.posted_at:
            day = timezone.localtime(earlier.posted_at)
            raise IMPORT_REFUSED(f"These rows were imported on {day:%-d %B %Y}, from {name}.")
        if stage_of(earlier) == Stage.WAITING:
            raise IMPORT_REFUSED(f"These rows wait under To sign already, as {name}.")


def all_imports() -> QuerySet[PlayerImport]:
    """Return every import, without loading its rows."""
    return PlayerImport.objects.defer("rows")


def find_import(number: int, *, lock: bool = False) -> PlayerImport:
    return find(all_imports(), number, "import", lock=lock)


def request_of(file: PlayerImport) -> SignatureRequest | None:
    """Return the request for an import's second signature, once it has been confirmed."""
    return SignatureRequest.objects.filter(subject=_subject(file)).first()


def _subject(file: PlayerImport) -> str:
    return f"import:{file.pk}"


def stage_of(file: PlayerImport) -> Stage:
    if file.posted_at:
        return Stage.POSTED
    has_rows = PlayerImport.objects.filter(pk=file.pk, rows__isnull=False).exists()
    if request_of(file):
        return Stage.WAITING if has_rows else Stage.REFUSED
    return Stage.CHECKED if has_rows else Stage.DROPPED


def preview_of(file: PlayerImport) -> Preview | None:
    """Return how a file was read, for as long as its rows are kept."""
    if file.rows is None:
        return None
    about, packed = _decrypt(file)
    return Preview(**orjson.loads(about), first_rows=unpack(packed, PREVIEW_ROWS))


def _decrypt(file: PlayerImport) -> list[bytes]:
    """Return what is said about a file, and its packed rows."""
    return crypto.decrypt(bytes(file.rows or b""), str(file)).split(b"\n", 1)


def confirm(actor: Actor, number: int) -> SignatureRequest:
    """Ask for the second signature to one's own upload."""
    with journal_of(CAGE, actor) as journal:
        file = _lock_own_unconfirmed(actor, number)
        sql.lock(_IMPORTS_LOCK)  # Or two copies of a file could be confirmed at once.
        _require_new_file([file.digest])
        return ImportPlayers.ask(
            journal,
            _subject(file),
            file.total,
            player_import=file.pk,
            count=file.count,
            digest=file.digest,
        )


def discard(actor: Actor, number: int) -> None:
    """Drop the rows of one's own upload, instead of confirming it."""
    with one_transaction():
        _drop_rows(_lock_own_unconfirmed(actor, number))


def _lock_own_unconfirmed(actor: Actor, number: int) -> PlayerImport:
    require(actor, Permission.IMPORT_PLAYERS)
    file = find_import(number, lock=True)
    if file.staff != actor.staff:
        raise FORBIDDEN("Only the one who uploaded a file can confirm or discard it.")
    stage = stage_of(file)
    if stage == Stage.DROPPED:
        raise WRONG_STAGE("That file was discarded, or left for over a day. Upload it again.")
    if stage != Stage.CHECKED:
        raise WRONG_STAGE("That file has been confirmed already.")
    return file


def _drop_rows(file: PlayerImport) -> None:
    file.rows = None
    file.save(update_fields=["rows"])


def drop_unconfirmed() -> None:
    """Drop the rows of each file that was uploaded over a day ago, and never confirmed."""
    old = all_imports().filter(rows__isnull=False, at__lt=timezone.now() - KEPT_UNCONFIRMED)
    with one_transaction():
        for file in old.select_for_update(no_key=True, skip_locked=True):
            if not request_of(file):
                _drop_rows(file)


class ImportPlayers(Act):
    """Creating a file's players, with their opening balances."""

    kind = "import_players"

    def summary(self) -> Summary:
        file = find_import(self.details["player_import"])
        count = self.details["count"]
        players = "1 player" if count == 1 else f"{count:,} players"
        return Summary(
            what=f"Import {players} from “{file.file_name}”",
            before="Not registered",
            after=f"{players} registered, with {show(self.request.amount or 0)} in all",
        )

    def carry_out(self, journal: Journal) -> None:
        file = find_import(self.details["player_import"], lock=True)
        people = [duplicates.Person(row) for row in self._signed_rows(file)]
        faults = Faults()
        for person in people:
            try:
                person.row.details.check()
            except Refusal as refusal:
                faults.add(person.row.line, refusal.detail)
        setup = Journal(SETUP, journal.actor)
        setup.lock()  # Nobody else is registered from here on, so ids commit in order.
        duplicates.find_registered(people, faults)
        if faults:
            raise faults.refusal("Refuse this request, and have the file corrected and sent again.")
        posting.create_players(setup, journal, people, file.pk)
        file.rows = None
        file.posted_at = timezone.now()
        file.save(update_fields=["rows", "posted_at"])
        posted = {"request": self.request.pk, "total": self.request.amount}
        journal.write(EntryKind.IMPORT_POSTED, self.details | posted)

    def _signed_rows(self, file: PlayerImport) -> list[Row]:
        """Return a file's rows, if they are those that the signer was told of."""
        try:
            rows = unpack(_decrypt(file)[1])
        except crypto.WrongKey:
            raise IMPORT_REFUSED(
                "The stored file cannot be opened. Refuse this request, and have it sent again."
            ) from None
        total = sum(row.balance for row in rows)
        if (len(rows), total) != (self.details["count"], self.request.amount):
            raise IMPORT_REFUSED("The stored file has another count or total than this request.")
        return rows

    def outcome(self) -> str:
        return "The players are registered. Each needs a PIN from a cashier."

    def give_up(self, journal: Journal) -> None:
        _drop_rows(find_import(self.details["player_import"], lock=True))
