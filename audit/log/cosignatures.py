"""The cosignatures that witnesses have given, as they are kept in the database."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from itertools import groupby

from django.conf import settings

from ..models import Alarm, Cosignature
from .proof.cosigning import Cosigned, WitnessKey, WrongCosignature
from .proof.notes import Checkpoint

_EXPORTED_SECONDS = 120


class WitnessState(StrEnum):
    """How a witness last answered."""

    COSIGNING = "cosigning"
    WAITING = "waiting"  # It has yet to be sent anything.
    FAILING = "failing"
    REFUSED = "refused"  # It holds a history that this log did not grow from.

    def alarm(self, key: WitnessKey) -> str:
        """Name the alarm that stands while a witness is in this state."""
        return f"{self}:{key.id.hex()}"


@dataclass(frozen=True)
class Standing:
    """How far one witness has cosigned, and what stops it if anything does."""

    key: WitnessKey
    state: WitnessState
    trouble: str | None
    checkpoint: Checkpoint | None
    at: datetime | None


def keep(key: WitnessKey, checkpoint: Checkpoint, cosigned: Cosigned) -> None:
    """Store a cosignature that has been checked."""
    note = checkpoint.note + cosigned.line
    Cosignature.objects.create(witness=str(key), size=checkpoint.size, note=note, at=cosigned.at)


def latest(key: WitnessKey, size: int | None = None) -> tuple[Checkpoint, Cosigned] | None:
    """Return what a witness cosigned last, or last at one size, unless the row is not genuine."""
    rows = Cosignature.objects.filter(witness=str(key)).order_by("size", "pk")
    if row := (rows if size is None else rows.filter(size=size)).last():
        try:
            if cosigned := key.cosigned(row.note):
                return Checkpoint.parse(row.note), cosigned
        except (ValueError, WrongCosignature):
            return None
    return None


def with_cosignatures(checkpoint: Checkpoint) -> Checkpoint:
    """Return a checkpoint with a line added for each witness that has cosigned it."""
    note = checkpoint.note
    for witness in settings.WITNESSES:
        last = latest(witness.key, checkpoint.size)
        if last and last[0].root == checkpoint.root:
            note += last[1].line
    return replace(checkpoint, note=note)


def every(key: WitnessKey, from_size: int) -> Iterator[Checkpoint]:
    """Yield a witness's stored checkpoints of at least some size, in order of size, unchecked."""
    rows = Cosignature.objects.filter(witness=str(key), size__gte=from_size).order_by("size", "pk")
    for note in rows.values_list("note", flat=True).iterator():
        with suppress(ValueError):  # What cannot be read vouches for nothing.
            yield Checkpoint.parse(note)


def for_export(size: int) -> Iterator[str]:
    """Yield enough cosigned notes to show when each of the first ``size`` entries was witnessed.

    Of each witness, past or present, that is its last in every two minutes of growth, and its last.
    """
    rows = Cosignature.objects.filter(size__lte=size).order_by("witness", "size", "pk")
    for _, of_witness in groupby(rows.iterator(), key=lambda row: row.witness):
        given = None
        for _, run in groupby(of_witness, key=lambda row: row.at.timestamp() // _EXPORTED_SECONDS):
            last = list(run)[-1]
            if given is None or last.size > given.size:
                given = last
                yield last.note
        if last is not given:
            yield last.note


def standings() -> list[Standing]:
    """Return the standing of each witness that is configured."""
    alarms = dict(Alarm.objects.values_list("name", "text"))
    found = []
    for key, _ in settings.WITNESSES:
        checkpoint, cosigned = latest(key) or (None, None)
        state = WitnessState.COSIGNING if cosigned else WitnessState.WAITING
        for worse in (WitnessState.FAILING, WitnessState.REFUSED):
            if worse.alarm(key) in alarms:
                state = worse
        at = cosigned.at if cosigned else None
        found.append(Standing(key, state, alarms.get(state.alarm(key)), checkpoint, at))
    return found
