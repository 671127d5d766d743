"""Checkpoints, and the proofs that tie an entry or an earlier checkpoint to one."""

from base64 import b64encode
from datetime import datetime

from rest_framework import serializers

from ..db.lookups import MAX_ID
from ..log import checkpoints, positions, tree
from ..log.proof import merkle
from ..log.proof.notes import Checkpoint
from ..models import SignedCheckpoint
from ..policy.permissions import Permission
from ..presenters.answers import Answer
from ..problems import INVALID, NOT_FOUND
from .endpoint import Call, Endpoint, operation
from .paging import Page, PageQuery, page_of
from .shapes import Body


def _size_field(help_text: str, *, required: bool = True) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=1, max_value=MAX_ID, required=required, help_text=help_text
    )


class OfATree(Body):
    """The size of the tree that a proof is about."""

    size = _size_field("That of a checkpoint. By default, of the latest.", required=False)


class InclusionQuery(OfATree):
    """The entry to prove, and the tree to prove it in."""

    position = _size_field("The entry's, counted from 1.")


class ConsistencyQuery(OfATree):
    """The sizes of the two trees to compare."""

    earlier = _size_field("The size of the earlier checkpoint.")


class CheckpointView(Answer):
    """A signed statement of the log's size and root hash."""

    size: int
    root: str
    note: str
    """The C2SP signed note. Keep it somewhere that the operator cannot reach."""
    at: datetime


class CheckpointPage(Page):
    results: list[CheckpointView]
    public_keys: list[str]
    """The one in use, and then any that signed before it."""


class Proof(Answer):
    """A Merkle proof, with the size and root of its tree."""

    size: int
    root: str
    proof: list[str]
    """In the order of RFC 6962. Every hash is in base64."""


class InclusionProof(Proof):
    """The proof that an entry is in a tree."""

    index: int
    """The leaf's, counted from 0."""
    entry: str
    """The leaf itself: these characters in UTF-8."""


class ConsistencyProof(Proof):
    """The proof that a tree only grew from an earlier one."""

    earlier: int


def _base64(digest: bytes) -> str:
    return b64encode(digest).decode()


def _tree_size(call: Call, part: str) -> int:
    """Return the size of tree that is asked about. Refuse if the field ``part`` lies beyond it."""
    latest = checkpoints.latest()
    size: int = call.data.get("size") or (latest.size if latest else 0)
    if size > tree.size():
        raise NOT_FOUND(f"The tree has {tree.size()} entries, not {size}.")
    if call.data[part] > size:
        raise INVALID(
            f"{part} is beyond a tree of {size}. A checkpoint is signed every few seconds."
        )
    return size


class Checkpoints(Endpoint):
    @operation(
        "list_checkpoints", permission=Permission.SEE_ROOM, takes=PageQuery, gives=CheckpointPage
    )
    def get(self, call: Call) -> CheckpointPage:
        """List the signed checkpoints. They tell nothing of any hand, so anybody may keep them."""
        page, cursor = page_of(SignedCheckpoint.objects.all(), call.data)
        views = [
            CheckpointView(
                size=signed.size,
                root=_base64(Checkpoint.parse(signed.note).root),
                note=signed.note,
                at=signed.at,
            )
            for signed in page
        ]
        keys = [str(key) for key in checkpoints.public_keys()]
        return CheckpointPage(results=views, next=cursor, public_keys=keys)


class Inclusion(Endpoint):
    @operation(
        "prove_inclusion",
        permission=Permission.AUDIT,
        takes=InclusionQuery,
        gives=InclusionProof,
        refuses=[NOT_FOUND],
    )
    def get(self, call: Call) -> InclusionProof:
        """Prove that an entry is in the tree of a checkpoint."""
        size = _tree_size(call, "position")
        index = call.data["position"] - 1
        *proof, root = tree.hashes([*merkle.inclusion_path(index, size), merkle.Span(0, size)])
        entry = positions.at([index + 1])[index + 1].body.decode()
        return InclusionProof(
            size=size,
            root=_base64(root),
            proof=[_base64(node) for node in proof],
            index=index,
            entry=entry,
        )


class Consistency(Endpoint):
    @operation(
        "prove_consistency",
        permission=Permission.SEE_ROOM,
        takes=ConsistencyQuery,
        gives=ConsistencyProof,
        refuses=[NOT_FOUND],
    )
    def get(self, call: Call) -> ConsistencyProof:
        """Prove that the tree of one checkpoint only grew from that of an earlier one."""
        size = _tree_size(call, "earlier")
        earlier = call.data["earlier"]
        *proof, root = tree.hashes([*merkle.consistency_path(earlier, size), merkle.Span(0, size)])
        return ConsistencyProof(
            size=size, root=_base64(root), proof=[_base64(node) for node in proof], earlier=earlier
        )
