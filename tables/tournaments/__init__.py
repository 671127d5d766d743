"""Running a tournament. Its commands take a ``TournamentState``, from ``running.at_tournament``."""

# Any process may have to call off a request for a signature, so each must know every kind.
from . import setup, signed  # noqa: F401
