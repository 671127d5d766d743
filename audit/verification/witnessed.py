"""The check that a witness cosigned the record, for an auditor who may have nothing but its key.

A witness cosigns only one history of a log, so a forger cannot get a rewritten one cosigned. What
is left is to show no cosignature, or only those from before the change. Both leave entries that no
witness has seen, as an honest log always has a few. The two are told apart by the clocks that the
forger does not hold: the witness's, and the auditor's own.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from ..log.proof.cosigning import WitnessKey, WrongCosignature
from ..log.proof.notes import Checkpoint
from ..models import Entry
from . import Check, Fault, Report
from .log import Checkpoints

# The longest that an honest log's entry waits for a cosignature, with room for clocks to differ.
GRACE = timedelta(minutes=5)
_MOST_NOTED = 5


@dataclass(frozen=True)
class Required:
    """The witnesses that must each have cosigned the record."""

    keys: Sequence[WitnessKey]
    # They must have done so at this time or later. By default that is within ``GRACE`` of now,
    # except for an export that is cosigned to its end, which may be of any age.
    since: datetime | None = None
    # Cosigned checkpoints that came with an export.
    beside: Sequence[Checkpoint] = ()


class _Delay(NamedTuple):
    """A run of entries that was first cosigned long after the oldest of them is dated."""

    first: int
    last: int
    dated: datetime
    cosigned_at: datetime


@dataclass
class _Progress:
    """How far the entries have been read, and how far they are cosigned."""

    size: int = 0  # Of the largest checkpoint that was cosigned, and matches.
    at: datetime | None = None
    names: set[str] = field(default_factory=set)  # Under which the log was cosigned.
    other_names: set[str] = field(default_factory=set)
    seen: int = 0
    oldest_waiting: datetime | None = None  # The date of the oldest entry after ``size``.
    delays: list[_Delay] = field(default_factory=list)
    is_broken: bool = False


class Witnessed(Check):
    """The check of one witness's cosignatures against the tree that ``rebuilt`` builds.

    ``notes`` come in order of size, each larger than that tree is now. An export's closing
    checkpoint is read last of all, so it is given by the function ``closing``. A bookmark keeps
    nothing of this check: one cosignature after it covers all the entries before.
    """

    def __init__(
        self,
        key: WitnessKey,
        notes: Iterable[Checkpoint],
        rebuilt: Checkpoints,
        report: Report,
        since: datetime | None,
        closing: Callable[[], Checkpoint | None] | None = None,
    ) -> None:
        self.key = key
        self.waiting = iter(notes)
        self.next = next(self.waiting, None)
        self.rebuilt = rebuilt
        self.report = report
        self.since = since
        self.closing = closing
        self.log_names: Collection[str] = {each.name for each in rebuilt.keys}
        self.now = timezone.now()
        self.progress = _Progress(size=rebuilt.tree.size, seen=rebuilt.tree.size)

    def see(self, position: int | None, entry: Entry) -> Iterator[Fault]:
        progress = self.progress
        progress.seen += 1
        progress.oldest_waiting = min(entry.time, progress.oldest_waiting or self.now)
        while position and self.next and self.next.size <= self.rebuilt.tree.size:
            yield from self._take(self.next)
            self.next = next(self.waiting, None)

    def finish(self) -> Iterator[Fault]:
        if self.closing and (closing := self.closing()):
            yield from self._take(closing)
        while self.next:
            yield from self._take(self.next)
            self.next = next(self.waiting, None)
        if self.progress.is_broken:
            return
        if self.progress.at is None:
            yield self._never_cosigned()
        elif fault := self._too_old(self.progress.at):
            yield fault
        else:
            self.report.notes += self._what_is_proved(self.progress.at)

    def _take(self, checkpoint: Checkpoint) -> Iterator[Fault]:
        """Count a checkpoint if this witness cosigned it, and it is the tree's as it now stands."""
        progress, tree, name = self.progress, self.rebuilt.tree, self.key.name
        try:
            cosigned = self.key.cosigned(checkpoint.note)
        except WrongCosignature:
            yield Fault(f"checkpoint {checkpoint.size}", f"Its cosignature by {name} is forged.")
            return
        if cosigned is None or progress.is_broken:
            return
        if self.log_names and checkpoint.origin not in self.log_names:
            progress.other_names.add(checkpoint.origin)
        elif (checkpoint.size, checkpoint.root) != (tree.size, tree.root):
            progress.is_broken = True
            where = f"positions {min(progress.size + 1, checkpoint.size)} to {checkpoint.size}"
            what = f"These are not the entries that {name} cosigned on {_moment(cosigned.at)}."
            if checkpoint.size > tree.size:
                what += f" Only {tree.size} are here."
            yield Fault(where, what)
        else:
            self._advance(checkpoint, cosigned.at)

    def _advance(self, checkpoint: Checkpoint, at: datetime) -> None:
        progress = self.progress
        progress.names.add(checkpoint.origin)
        if checkpoint.size == progress.size:
            progress.at = max(at, progress.at or at)
            return
        if progress.oldest_waiting and at - progress.oldest_waiting > GRACE:
            delay = _Delay(progress.size + 1, checkpoint.size, progress.oldest_waiting, at)
            progress.delays.append(delay)
        progress.size = checkpoint.size
        progress.at = at
        progress.oldest_waiting = None

    def _never_cosigned(self) -> Fault:
        what = (
            f"There is no cosignature by {self.key.name}, so nothing shows that this is the "
            "history that it saw. They have been left out, or it refused this log or never saw it."
        )
        if others := sorted(self.progress.other_names):
            what = f"{self.key.name} has cosigned only a log of another name, {others[0]!a}."
        return Fault("the whole record", what)

    def _too_old(self, at: datetime) -> Fault | None:
        """Return the fault of a last cosignature that is not as an honest log's would be."""
        progress = self.progress
        tail = f"positions {progress.size + 1} to {progress.seen}"
        last = f"{self.key.name} last cosigned on {_moment(at)}"
        is_stale = at < (self.since or self.now - GRACE)
        if at > self.now + GRACE:
            return Fault("the end", f"{last}, which is yet to come. One of the clocks is wrong.")
        if progress.oldest_waiting is None:
            if is_stale and (self.since or not self.closing):
                return Fault(
                    "the end",
                    f"{last}, so later entries may have been cut off. Or it has been out of reach.",
                )
        elif is_stale:
            return Fault(
                tail,
                f"{last}, and not these, so they may have been rewritten. It refused them, or has "
                "been out of reach, or its later cosignatures have been left out.",
            )
        elif progress.oldest_waiting < at - GRACE:
            return Fault(
                tail,
                f"{last}, and was not shown these, though they go back to "
                f"{_moment(progress.oldest_waiting)}. They may have been rewritten.",
            )
        return None

    def _what_is_proved(self, at: datetime) -> Iterator[str]:
        """Say how far the witness vouches for the record, and where that falls short."""
        progress, name = self.progress, self.key.name
        yield (
            f"{name} cosigned the first {progress.size:,} entries on {_moment(at)}, as the log "
            f"named {' and '.join(sorted(progress.names))}. "
            "None has changed since it was first cosigned."
        )
        if progress.seen > progress.size:
            yield (
                f"The last {progress.seen - progress.size:,} entries are not cosigned by {name} "
                "yet, and rest on the operator's word until a later check."
            )
        elif at < self.now - GRACE:
            yield (
                f"This says nothing of any time after {_moment(at)}. If you asked for the record "
                "later than that, it has been cut short: --witnessed-since makes that a fault."
            )
        longest = sorted(progress.delays, key=lambda each: each.dated - each.cosigned_at)
        for delay in sorted(longest[:_MOST_NOTED]):
            yield (
                f"Positions {delay.first} to {delay.last} go back to {_moment(delay.dated)}, and "
                f"their first cosignature here by {name} is of {_moment(delay.cosigned_at)}. "
                "Until then they could have been rewritten."
            )
        if len(longest) > _MOST_NOTED:
            yield f"{len(longest) - _MOST_NOTED} shorter runs of entries were cosigned late too."
        if progress.delays and progress.delays[0].first == 1:
            yield (
                f"A rewritten log that was shown to {name} under a new name would begin that way "
                "too. Ask whoever runs it whether it has known this casino by any other name."
            )


def _moment(at: datetime) -> str:
    return f"{at.astimezone(UTC):%-d %B %Y at %H:%M:%S} UTC"
