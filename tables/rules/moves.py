"""What goes into the engine (moves), and what comes out (offers and events)."""

from dataclasses import dataclass
from enum import StrEnum

from .cards import Cards

# Players are numbered from 0, starting at the dealer's left. These stand where a player could.
DEALER, BANK, BOARD = -1, -2, -3


class Verb(StrEnum):
    """A kind of move. The values are the words of the hand notation."""

    DEAL = "deal"
    CHECK_OR_CALL = "cc"
    BET_OR_RAISE = "cbr"
    FOLD = "f"
    SHOW = "sm"
    MUCK = "muck"
    TIMEOUT = "timeout"
    RECOUNT = "recount"
    VOID = "void"


# The dealer handles the cards, so these are the dealer's moves, whoever the cards belong to.
DEALERS_VERBS = frozenset({Verb.DEAL, Verb.SHOW, Verb.MUCK})


@dataclass(frozen=True, slots=True)
class Move:
    """One line of a hand. ``player`` acts, or receives or shows the cards."""

    verb: Verb
    player: int = DEALER
    amount: int = 0
    cards: Cards = ()


@dataclass(frozen=True, slots=True)
class Offer:
    """A move that is legal now, under the name that the floor gives it."""

    action: str
    verb: Verb
    player: int
    least: int | None = None
    most: int | None = None
    cards: int | None = None


@dataclass(frozen=True, slots=True)
class Event:
    """Something that the whole table saw. Hidden cards appear in it only as ``??``."""

    kind: str
    player: int = DEALER
    amount: int | None = None
    cards: Cards = ()
