"""The demo's address and generated credentials, kept in the data directory."""

import json
import shlex
from dataclasses import asdict, dataclass

from ..errors import Failure
from .data_dir import DataDir

# The dealer of the table at which `casino simulate --from` enters hands.
REPLAYER = "demo-replayer"


@dataclass(frozen=True)
class DemoAccess:
    """Everything that a person or a bot needs to enter the demo."""

    url: str
    passwords: dict[str, str]
    # Each has a card, a PIN, and the token of a kiosk of its own.
    players: list[dict[str, str]]
    tables: dict[str, int]
    pins: dict[str, str]  # By badge.
    secret: str

    @property
    def link(self) -> str:
        """The address of the page that lets its holder in as any role."""
        return f"{self.url}/demo/{self.secret}/"

    @classmethod
    def load(cls, data: DataDir) -> "DemoAccess":
        """Read ``demo.json`` from the data directory."""
        try:
            return cls(**json.loads((data.path / "demo.json").read_text()))
        except (OSError, ValueError):
            raise Failure(
                f"There is no demo in {data.path}. Start one with `casino up --demo`, "
                "or give its --data-dir."
            ) from None

    def save(self, data: DataDir) -> None:
        """Write ``demo.json`` for the commands, and ``demo.env`` for a shell."""
        data.write_secret("demo.json", json.dumps(asdict(self), indent=2))
        variables = {"API": f"{self.url}/api/v1"}
        for username, password in self.passwords.items():
            variables[f"{username.removeprefix('demo-').upper()}_PASSWORD"] = password
        for number, player in enumerate(self.players, start=1):
            variables |= {f"{name.upper()}_{number}": value for name, value in player.items()}
        lines = (f"{name}={shlex.quote(value)}\n" for name, value in variables.items())
        data.write_secret("demo.env", "".join(lines))

    def instructions(self, data: DataDir) -> str:
        """Return what `casino up --demo` says about how to get in."""
        return (
            f"Open this link to play, deal or audit. Whoever has it can enter as any role.\n\n"
            f"  {self.link}\n\n"
            f"For the API, the demo's passwords, cards and tokens are in {data.path / 'demo.env'}"
        )
