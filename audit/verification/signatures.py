"""Checking the stored requests for a second signature, and their answers, against the log."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from django.db.models import Model

from ..log.kinds import EntryKind
from ..models import Entry, Signature, SignatureRequest
from . import Check, Fault


@dataclass
class _Logged:
    rows: Counter[str] = field(default_factory=Counter)  # By the name of their model.


class Signatures(Check):
    """The check that every request and answer is as logged, and that there is no other."""

    def __init__(self) -> None:
        self.memory: _Logged = _Logged()

    def see(self, position: int | None, entry: Entry) -> Iterable[Fault]:
        model: type[Model]
        if entry.kind == EntryKind.SIGNATURE_ASKED:
            model = SignatureRequest
            columns = {name: entry.data[name] for name in ("kind", "subject", "amount", "details")}
            columns["asked_by"] = entry.content["actor"].get("staff")
        elif entry.kind in (EntryKind.SIGNATURE_GIVEN, EntryKind.SIGNATURE_REFUSED):
            model = Signature
            columns = {
                "given": entry.kind == EntryKind.SIGNATURE_GIVEN,
                "reason": entry.data["reason"],
                "staff": entry.content["actor"].get("staff"),
            }
        else:
            return ()
        self.memory.rows[model.__name__] += 1
        number = entry.data["request"]
        if model._default_manager.filter(pk=number, **columns).exists():
            return ()
        return [Fault(f"request {number}", f"It is not as {entry} has it.")]

    def finish(self) -> Iterator[Fault]:
        for model, what in ((SignatureRequest, "requests"), (Signature, "signatures")):
            if (extra := model._default_manager.count() - self.memory.rows[model.__name__]) > 0:
                yield Fault("To sign", f"It has {what} that are not in the log: {extra}.")
