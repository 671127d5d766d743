"""The versions of the rules. A hand is always played under the one that it records."""

from . import RULES_VERSION
from .errors import Illegal


def require_known(version: int, what: str = "rules", newest: int = RULES_VERSION) -> None:
    """Refuse a hand whose rules, or one of whose formats, this release does not know."""
    if version > newest:
        raise Illegal(
            "newer_version",
            f"The hand has version {version} of the {what}, and this release knows only up to "
            f"version {newest}. Upgrade to the release that dealt it.",
        )
    if version < 1:
        raise Illegal("invalid_setup", f"There is no version {version} of the {what}.")
