"""The log's name: the first line of its checkpoints, and the name of each key that signs them."""

from collections.abc import Callable

from django.conf import settings

from .proof.notes import Checkpoint, PublicKey, Signer


def origin(latest: Callable[[], Checkpoint | None]) -> str:
    """Return the log's name, which outlasts its signing keys.

    It is the name that is set, as a rotation sets it, or else the one that the signing key gives.
    If a key was replaced by hand, the log keeps the name of its ``latest`` checkpoint.
    """
    if settings.LOG_ORIGIN:
        return str(settings.LOG_ORIGIN)
    retired = {PublicKey.parse(key).name for key in settings.RETIRED_PUBLIC_KEYS}
    if retired and (last := latest()) and last.origin in retired:
        return last.origin
    return Signer(settings.SIGNING_KEY).public.name
