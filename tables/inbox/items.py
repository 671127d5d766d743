"""One thing under To sign, whichever part of the service it comes from."""

from datetime import datetime

from audit.actors import Role
from audit.models import Staff
from audit.presenters.answers import Answer


class Signer(Answer):
    """A member of staff who asked, signed or refused."""

    id: int
    name: str


class Item(Answer):
    """Something that waits for a signature, or that has had its last."""

    kind: str
    """`request`, `prize`, `promotion_prize`, `count`, `slip`, `pay_table` or `award`.

    Each has its own routes.
    """
    number: int
    """Its number among those of its kind. An award has that of its case."""
    what: str
    amount: int | None = None
    before: str
    after: str
    table: int | None = None
    at: datetime | None = None
    asked_by: Signer | None
    """Null if the service itself asked."""
    signed_by: list[Signer] = []
    waits_for: Role | None
    """Null once it is signed or refused."""
    refused_by: Signer | None = None
    reason: str = ""
    """Why it was refused."""
    obstacle: str | None = None
    """Why this viewer, though of the right role, is not the one to sign it."""


class Roster:
    """The names of the staff, looked up once."""

    def __init__(self) -> None:
        self.names = dict(Staff.objects.values_list("pk", "username"))

    def signer(self, staff: int | None) -> Signer | None:
        return Signer(id=staff, name=self.names[staff]) if staff else None

    def signers(self, *staff: int | None) -> list[Signer]:
        return [signer for signer in map(self.signer, staff) if signer]
