"""The request by which a log asks a witness to cosign: ``add-checkpoint`` of C2SP tlog-witness."""

import re
from base64 import b64encode
from dataclasses import dataclass

from .merkle import HASH_BYTES
from .notes import Checkpoint, decode_base64

ROUTE = "/add-checkpoint"
SIZE_TYPE = "text/x.tlog.size"  # Of the answer that gives the size which the witness holds.
MOST_BYTES = 128 * 1024  # A note may have 16 signatures, and some kinds take 5 kB each.

_SIZE = r"0|[1-9][0-9]{0,19}"
_HASH = r"[A-Za-z0-9+/]{43}="
_LINE = r"[^\x00-\x1f]+\n"
# Other logs' checkpoints may have extension lines after the root, which are cosigned unread.
_REQUEST = re.compile(
    rf"old (?P<old>{_SIZE})\n(?P<proof>(?:{_HASH}\n){{0,63}})\n"
    rf"(?P<note>{_LINE}(?P<size>{_SIZE})\n(?P<root>{_HASH})\n(?:{_LINE})*\n"
    r"(?:— [^\s+\x00-\x1f]+ [A-Za-z0-9+/]+=*\n){1,100})"
)


@dataclass(frozen=True)
class AddCheckpoint:
    """A checkpoint, with the proof that it grew from the ``old`` size that the witness holds."""

    old: int
    proof: list[bytes]
    checkpoint: Checkpoint

    @classmethod
    def parse(cls, body: bytes) -> "AddCheckpoint":
        """Read a request's body, or raise ``ValueError``. No signature or proof is checked."""
        if found := _REQUEST.fullmatch(body.decode()):
            root, *proof = map(decode_base64, [found["root"], *found["proof"].split()])
            old, size = int(found["old"]), int(found["size"])
            if max(old, size) < 2**64 and all(len(each) == HASH_BYTES for each in (root, *proof)):
                return cls(old, proof, Checkpoint(size, root, found["note"]))
        raise ValueError("That is not a request to add a checkpoint.")

    def __bytes__(self) -> bytes:
        proof = "".join(f"{b64encode(each).decode()}\n" for each in self.proof)
        return f"old {self.old}\n{proof}\n{self.checkpoint.note}".encode()
