"""The service's own checks of the record, and the alarms that it has raised."""

from datetime import datetime

from ..log import entries
from ..log.journal import SETUP
from ..log.kinds import EntryKind
from ..models import Alarm
from ..policy.permissions import Permission
from ..presenters.answers import Answer
from ..verification.asking import ask_for_check
from ..verification.past_checks import last_full_check
from .endpoint import Call, Endpoint, operation
from .shapes import Done

_LISTED = 7


class FaultView(Answer):
    """Something that a check found wrong."""

    where: str
    what: str


class VerificationView(Answer):
    """One check of the record. It passed if it has no faults."""

    at: datetime
    faults: list[FaultView]
    notes: list[str]
    counts: dict[str, int]
    resumed_from: int = 0
    """How many entries it did not read again, as it went on from an earlier check."""


class VerificationList(Answer):
    """The latest checks, newest first."""

    results: list[VerificationView]
    unsealed: int
    """How many entries wait to be sealed."""
    last_full_at: datetime | None
    """When a check last read the whole record. It may be older than those listed."""


class AlarmView(Answer):
    """Something wrong with the record. It stands until it is put right."""

    name: str
    text: str


class AlarmList(Answer):
    """The alarms that stand."""

    results: list[AlarmView]


class Verifications(Endpoint):
    """The routes that list the checks of the record, and ask for another."""

    @operation("list_verifications", permission=Permission.AUDIT, gives=VerificationList)
    def get(self, call: Call) -> VerificationList:
        """List the latest checks of the record. One runs in each gaming day."""
        checks = entries.latest(SETUP, EntryKind.RECORD_VERIFIED, count=_LISTED)
        full = last_full_check()
        return VerificationList(
            results=[VerificationView(at=check.time, **check.data) for check in checks],
            unsealed=entries.unsealed_count(),
            last_full_at=full.time if full else None,
        )

    @operation("ask_for_verification", permission=Permission.AUDIT, gives=Done, status=202)
    def post(self, call: Call) -> Done:
        """Have the whole record checked. The check starts within a minute."""
        ask_for_check(call.actor)
        return Done()


class Alarms(Endpoint):
    @operation("list_alarms", permission=Permission.SEE_REPORTS, gives=AlarmList)
    def get(self, call: Call) -> AlarmList:
        """List the alarms that the console shows at the top of each page."""
        alarms = Alarm.objects.order_by("name")
        return AlarmList(results=[AlarmView(name=each.name, text=each.text) for each in alarms])
