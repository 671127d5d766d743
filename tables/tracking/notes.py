"""What a table whose hands are not followed remembers from one tally to the next."""

from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta
from typing import Any

from audit.log.journal import timestamp

from ..gameplay import starting
from ..state.table_state import TableState

# After this long with nothing entered, the game is taken to have stood still.
LONGEST_HAND = timedelta(minutes=20)


@dataclass
class Notes:
    """The notes on the hand being dealt, and on the last one that was tallied."""

    since: str | None = None  # When the hand being dealt began.
    number: int | None = None  # It takes one at its first ruling, or else as it is tallied.
    reports: list[str] = field(default_factory=list)
    instruction: str | None = None  # Of its latest ruling.
    # The last hand as the dealer is shown it, and how the table stood before it.
    last: dict[str, Any] | None = None
    before_last: dict[str, Any] | None = None

    @classmethod
    def of(cls, state: TableState) -> "Notes":
        """Load a table's notes, leaving out those on a hand that must have ended long ago."""
        notes = cls(**(state.table.unfollowed or {}))
        if notes.since and state.now - datetime.fromisoformat(notes.since) > LONGEST_HAND:
            return cls(last=notes.last, before_last=notes.before_last)
        return notes

    def save(self, state: TableState) -> None:
        state.table.unfollowed = asdict(self)

    def hand_number(self, state: TableState) -> int:
        """Return the number of the hand being dealt, first giving it one if it has none."""
        self.since = self.since or timestamp(state.now)
        self.number = self.number or starting.next_hand_number()
        return self.number
