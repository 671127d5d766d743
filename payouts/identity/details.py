"""A player's personal details, and what makes them acceptable."""

from dataclasses import asdict, dataclass, fields
from datetime import date

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils import timezone

from audit.policy import bounds
from audit.problems import INVALID

from ..models import Player, PlayerDetails
from ..problems import UNDER_AGE

_GREATEST_AGE = 120
LENGTHS = {
    "document": bounds.DOCUMENT_LENGTH,
    "document_kind": bounds.DOCUMENT_LENGTH,
    "phone": bounds.PHONE_LENGTH,
    "email": bounds.EMAIL_LENGTH,
    "address": bounds.ADDRESS_LENGTH,
    "other_id": bounds.OTHER_ID_LENGTH,
}


@dataclass(frozen=True, slots=True)
class Details:
    """All that is known of a person besides their name. Any of it may be missing."""

    birth_date: date | None = None
    document: str = ""
    document_kind: str = ""
    phone: str = ""
    email: str = ""
    address: str = ""
    other_id: str = ""

    def check(self) -> None:
        """Refuse details that cannot be right, and a person who is too young."""
        for name, most in LENGTHS.items():
            if len(getattr(self, name)) > most:
                raise INVALID(f"The {name.replace('_', ' ')} may have {most} characters at most.")
        if self.document and not any(map(str.isalnum, self.document)):
            raise INVALID("A document's number has letters or digits.")
        if self.email:
            try:
                validate_email(self.email)
            except ValidationError:
                raise INVALID("That is not an email address.") from None
        if self.birth_date:
            _check_age(self.birth_date)


FIELDS = tuple(field.name for field in fields(Details))


def _check_age(born: date) -> None:
    today = timezone.localdate()
    age = today.year - born.year
    if (today.month, today.day) < (born.month, born.day):
        age -= 1
    if not 0 <= age <= _GREATEST_AGE:
        raise INVALID(f"Nobody here was born on {born:%-d %B %Y}. Check the date of birth.")
    if age < settings.LEAST_AGE:
        raise UNDER_AGE(f"A player must be {settings.LEAST_AGE}, and this person is {age}.")


def details_of(player: Player) -> Details:
    stored = PlayerDetails.objects.filter(player=player).values(*FIELDS).first()
    return Details(**stored) if stored else Details()


def save_details(player: Player, details: Details) -> None:
    PlayerDetails.objects.update_or_create(player=player, defaults=asdict(details))


def masked(document: str) -> str:
    """Return the end of a document's number: enough to know it by, and too little to quote."""
    return (
        f"…{document[-min(3, len(document) // 2) :]}" if len(document) > 1 else "…" * len(document)
    )
