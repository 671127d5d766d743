"""Checking that only kiosks with a note acceptor have taken cash."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from audit.log.kinds import EntryKind
from audit.models import Entry
from audit.verification import Check, Fault

from ..models import Device


@dataclass
class _Marked:
    devices: set[int] = field(default_factory=set)


class LoggedAcceptors(Check):
    """The check that each kiosk was marked when it took a deposit."""

    def __init__(self) -> None:
        self.memory: _Marked = _Marked()

    def see(self, position: int | None, entry: Entry) -> Iterable[Fault]:
        if entry.kind == EntryKind.DEVICE_ACCEPTOR_SET:
            change = self.memory.devices.add if entry.data["on"] else self.memory.devices.discard
            change(entry.data["device"])
        elif entry.kind == EntryKind.POSTING and "drawer" in entry.data:
            device = entry.content["actor"].get("device")
            if device and device not in self.memory.devices:
                return [Fault(str(entry), f"Device {device} took cash, and had no note acceptor.")]
        return ()


class StoredAcceptors(LoggedAcceptors):
    """That check, and the check that the kiosks which are marked are those that the log says."""

    def finish(self) -> Iterator[Fault]:
        stored = Device.objects.filter(has_note_acceptor=True).values_list("pk", flat=True)
        for device in sorted(self.memory.devices ^ set(stored)):
            yield Fault(f"device {device}", "Its note acceptor is not as the log has it.")
