"""Checking that the time at rated tables is stored with the figures that the log gives."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from audit import days
from audit.log.journal import table_chain
from audit.log.kinds import EntryKind
from audit.models import Entry
from audit.verification import Check, Fault

from ..models import RatedTime


@dataclass
class _Rated:
    # By chain, each set-up that a rated table has had.
    setups: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    # By a sitting's account, the last average bet that was entered on each gaming day.
    bets: dict[str, dict[date, int]] = field(default_factory=dict)


class StoredRatedTime(Check):
    """The check of each stretch's edge, pace and average bet. It does not check the times."""

    def __init__(self) -> None:
        self.memory: _Rated = _Rated()

    def see(self, position: int | None, entry: Entry) -> Iterable[Fault]:
        if entry.kind == EntryKind.TABLE_CREATED and "edge" in entry.data:
            self.memory.setups.setdefault(table_chain(entry.data["table"]), []).append(entry.data)
        elif entry.kind == EntryKind.TABLE_CHANGED and entry.chain in self.memory.setups:
            setups = self.memory.setups[entry.chain]
            setups.append(setups[-1] | entry.data["after"])
        elif entry.kind == EntryKind.SEAT_RATED:
            day = date.fromisoformat(entry.data["day"])
            self.memory.bets.setdefault(entry.data["account"], {})[day] = entry.data["amount"]
        return ()

    def finish(self) -> Iterator[Fault]:
        for stretch in RatedTime.objects.iterator():
            entered = self._entered(stretch.account_id, stretch.began)
            stored = (stretch.game, stretch.edge, stretch.rounds_per_hour, stretch.average_bet)
            logged = [
                (
                    each["game"],
                    each["edge"],
                    each["rounds_per_hour"],
                    entered or each["stakes"]["min_bet"],
                )
                for each in self.memory.setups.get(table_chain(stretch.table_id), ())
            ]
            if stored not in logged:
                yield Fault(str(stretch), "Its edge, pace or average bet is not one in the log.")

    def _entered(self, account: str, moment: datetime) -> int | None:
        """Return the average bet that holds for a sitting on the gaming day of some moment."""
        bets = self.memory.bets.get(account, {})
        so_far = [day for day in bets if day <= days.day_of(moment)]
        return bets[max(so_far)] if so_far else None
