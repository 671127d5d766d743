"""Whoever makes a request, as permissions and the log know them."""

from dataclasses import dataclass, field
from enum import StrEnum


class Role(StrEnum):
    """The kind of caller, which decides its permissions."""

    DEALER = "dealer"
    SUPERVISOR = "supervisor"
    CASHIER = "cashier"
    AUDITOR = "auditor"
    KIOSK = "kiosk"  # With nobody signed in.
    PLAYER = "player"  # A kiosk, acting for the player who is signed in at it.
    SHOE = "shoe"
    BOARD = "board"  # A television in the lobby. It is not among EVERYONE.
    SERVICE = "service"  # A service account. Its scopes, not its role, give its permissions.
    SYSTEM = "system"
    ANONYMOUS = "anonymous"


STAFF = (Role.DEALER, Role.SUPERVISOR, Role.CASHIER, Role.AUDITOR)
KIOSKS = (Role.KIOSK, Role.PLAYER)
EVERYONE = (*STAFF, *KIOSKS, Role.SHOE)


@dataclass(frozen=True, slots=True)
class Actor:
    """A caller's role, with the ids of the staff, device, player or account that apply."""

    role: Role
    staff: int | None = None
    device: int | None = None
    player: int | None = None
    at_console: bool = field(default=False, compare=False)
    service: int | None = None
    scopes: frozenset[str] = frozenset()

    @property
    def is_authenticated(self) -> bool:
        return self.role != Role.ANONYMOUS

    @property
    def caller(self) -> str:
        """The scope of this actor's idempotency keys."""
        if self.service:
            return f"service:{self.service}"
        return f"staff:{self.staff}" if self.staff else f"device:{self.device}"

    def as_logged(self) -> dict[str, str | int]:
        """Return the actor as a log entry holds it: the role, and each id that is set."""
        ids = {
            "staff": self.staff,
            "device": self.device,
            "player": self.player,
            "service": self.service,
        }
        return {"role": self.role.value} | {name: id_ for name, id_ in ids.items() if id_}


SYSTEM = Actor(Role.SYSTEM)
ANONYMOUS = Actor(Role.ANONYMOUS)
