"""When to make a check that would refuse a request which an earlier release accepted."""

from dataclasses import replace

from django.conf import settings

from ..actors import Actor, Role


def are_strict(actor: Actor) -> bool:
    """Say whether such checks apply: always in the console, and in the API if the room says so."""
    return actor.role != Role.SYSTEM and (actor.at_console or settings.STRICT_CONTROLS)


def strictly(actor: Actor) -> Actor:
    """Return an actor who is held to every check, for a route that no earlier release had."""
    return replace(actor, at_console=True)
