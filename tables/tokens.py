"""Who holds a bearer token, be it a member of staff or a device."""

from collections.abc import Collection

from audit import staff
from audit.actors import Actor
from audit.crypto import token_hash

from . import devices

_BY_PREFIX = {staff.TOKEN_PREFIX: staff.actors_of, devices.TOKEN_PREFIX: devices.actors_of}


def holders(tokens: Collection[str]) -> dict[str, Actor]:
    """The holder of each token that is good, in one query for each kind."""
    found: dict[str, Actor] = {}
    for prefix, actors_of in _BY_PREFIX.items():
        if hashes := {token_hash(t): t for t in tokens if t.startswith(f"{prefix}_")}:
            found |= {hashes[digest]: actor for digest, actor in actors_of(hashes).items()}
    return found


def holder(token: str) -> Actor | None:
    return holders([token]).get(token)
