"""Checking comps: each line against the log, and each sitting's earnings against its play."""

from collections.abc import Iterator

from django.utils import timezone

from audit.log.kinds import EntryKind
from audit.models import Entry
from audit.verification import Check, Fault
from payouts.currency import show

from ..models import CompLine, CompRate
from . import lines, rates
from .earning import Stakes, earned_by

_LINE_ENTRIES = frozenset(lines.ENTRY_KINDS.values())


class StoredComps(Check):
    """The check that each line is as logged, and is what its sitting or its original makes it."""

    def __init__(self) -> None:
        self._known: tuple[list[CompRate], Stakes] | None = None

    def see(self, position: int | None, entry: Entry) -> Iterator[Fault]:
        if entry.kind not in _LINE_ENTRIES:
            return
        number = int(entry.data["line"])
        line = CompLine.objects.select_related("sitting", "reverses").filter(pk=number).first()
        if line is None or lines.as_logged(line) != entry.data:
            yield Fault(str(CompLine(pk=number)), f"It is not as {entry} has it.")
        elif line.reverses and line.amount != -line.reverses.amount:
            yield Fault(str(line), f"It is not the opposite of {line.reverses}.")
        elif line.sitting and entry.kind == EntryKind.COMPS_EARNED:
            self._known = self._known or (rates.every_rate(), Stakes(timezone.now()))
            due = earned_by(line.sitting, *self._known).amount
            if line.amount != due or line.player_id != line.sitting.player_id:
                what = f"It gives {show(line.amount)}, where the sitting earned {show(due)}."
                yield Fault(str(line), what)
