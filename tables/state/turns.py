"""A turn: one decision of one seat or of the dealer, with its clock."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from audit.log.journal import timestamp


@dataclass(frozen=True, slots=True)
class Turn:
    """One decision that the table is waiting for."""

    id: str
    seat: int | None  # None is the dealer.
    # All three are set while the clock runs.
    started: datetime | None = None
    bank_from: datetime | None = None
    deadline: datetime | None = None

    def timed(self, now: datetime, clock: timedelta, bank: timedelta) -> "Turn":
        """Return this turn with its clock started. The time bank runs once the clock is spent."""
        return replace(self, started=now, bank_from=now + clock, deadline=now + clock + bank)

    def stopped(self) -> "Turn":
        """Return this turn with no clock running."""
        return Turn(self.id, self.seat)

    def as_stored(self) -> dict[str, Any]:
        """Return the turn as JSON data for the table's row."""
        times = (self.started, self.bank_from, self.deadline)
        return {"id": self.id, "seat": self.seat, "clock": [timestamp(t) for t in times if t]}

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Turn":
        """Rebuild a turn from what ``as_stored`` returned."""
        return cls(stored["id"], stored["seat"], *map(datetime.fromisoformat, stored["clock"]))
