"""Deciding whether to cosign a checkpoint, with the checks and statuses of C2SP tlog-witness."""

import time
from dataclasses import replace
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from audit.log.proof import merkle
from audit.log.proof.notes import Checkpoint, text_of
from audit.log.proof.witness_protocol import SIZE_TYPE, AddCheckpoint

from .store import Store, opened


class Reply(NamedTuple):
    """The answer to a request."""

    status: HTTPStatus
    text: str
    content_type: str = "text/plain; charset=utf-8"


def add_checkpoint(folder: Path, body: bytes) -> Reply:
    """Answer a request to cosign. What is cosigned is on the disk before this returns."""
    try:
        request = AddCheckpoint.parse(body)
    except ValueError:
        return Reply(
            HTTPStatus.BAD_REQUEST,
            "Send `old SIZE`, up to 63 lines of proof, an empty line and a signed checkpoint.\n",
        )
    with opened(folder) as store:
        return _judge(store, request)


def _judge(store: Store, request: AddCheckpoint) -> Reply:
    checkpoint = request.checkpoint
    log = store.log(checkpoint.origin)
    if log is None or not log.keys:
        return Reply(HTTPStatus.NOT_FOUND, "This witness follows no log of that name.\n")
    signers = [key for key in log.keys if key.signatures_on(checkpoint.note)]
    if not signers or not all(key.signed(checkpoint.note) for key in signers):
        return Reply(HTTPStatus.FORBIDDEN, "It is not signed by a key that is trusted for it.\n")
    if request.old > checkpoint.size:
        return Reply(HTTPStatus.BAD_REQUEST, "The old size is larger than the checkpoint's.\n")
    held = log.latest or Checkpoint(0, merkle.EMPTY_ROOT, "")
    if request.old != held.size:
        return Reply(HTTPStatus.CONFLICT, f"{held.size}\n", SIZE_TYPE)
    now = int(time.time())
    if refusal := _inconsistency(held, request):
        store.note_refused(checkpoint, now)
        return refusal
    line = store.cosigner().cosign(checkpoint.note, now)
    # Anybody can add lines to a note, so only those that were checked are kept.
    signed = "".join(key.line(key.signatures_on(checkpoint.note)[0]) for key in signers)
    store.note_cosigned(
        replace(checkpoint, note=f"{text_of(checkpoint.note)}\n{signed}{line}"), now
    )
    return Reply(HTTPStatus.OK, line)


def _inconsistency(held: Checkpoint, request: AddCheckpoint) -> Reply | None:
    """Return the refusal of a checkpoint that is not proved to grow from the one held, if any."""
    new = request.checkpoint
    if new.size == held.size > 0 and new.root != held.root:
        return Reply(HTTPStatus.CONFLICT, "Another root has been cosigned at this size.\n")
    if held.size:
        grew = merkle.proves_consistency(held.size, held.root, new.size, new.root, request.proof)
    else:
        grew = not request.proof and (new.size > 0 or new.root == merkle.EMPTY_ROOT)
    if not grew:
        return Reply(HTTPStatus.UNPROCESSABLE_ENTITY, "The consistency proof does not verify.\n")
    return None
