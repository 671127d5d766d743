"""What goes into the engine (moves), and what comes out (offers and events)."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .cards import Cards

# Players are numbered from 0, starting at the dealer's left. These stand where a player could.
DEALER, BANK, BOARD = -1, -2, -3


class Verb(StrEnum):
    """A kind of move. The values are the words of the hand notation."""

    DEAL = "deal"
    CHECK_OR_CALL = "cc"
    BET_OR_RAISE = "cbr"
    FOLD = "f"
    BRING_IN = "pb"
    BORROW = "borrow"
    MAKE_JACK = "jack"
    MATCH = "match"
    DISCARD = "sd"
    PASS = "pass"  # noqa: S105
    SET = "set"
    NATURAL = "natural"
    DEAD = "dead"
    TURN_UP = "turn"
    PROVE = "prove"
    SHOW = "sm"
    MUCK = "muck"
    TIMEOUT = "timeout"
    RECOUNT = "recount"
    RULE = "rule"
    KILL = "kill"
    UNDO = "undo"
    VOID = "void"


# The dealer handles the cards, so these are the dealer's moves, whoever the cards belong to.
DEALERS_VERBS = frozenset({Verb.DEAL, Verb.TURN_UP, Verb.PROVE, Verb.SHOW, Verb.MUCK})
WITH_CARDS = frozenset({Verb.DISCARD, Verb.PASS, Verb.SET, *DEALERS_VERBS - {Verb.MUCK}})

DRAWS = ("discard", "stand_pat")
# The floor's words for each verb. An offer uses one of them.
VERBS = {
    **dict.fromkeys(("fold", "surrender", "drop", "out"), Verb.FOLD),
    **dict.fromkeys(("call", "check", "in"), Verb.CHECK_OR_CALL),
    **dict.fromkeys(("raise", "bet"), Verb.BET_OR_RAISE),
    **dict.fromkeys(DRAWS, Verb.DISCARD),
    **dict.fromkeys(("deal", "deal_board", "deal_bank"), Verb.DEAL),
    **dict.fromkeys(("show", "show_board", "show_bank"), Verb.SHOW),
    **{
        verb.name.lower(): verb
        for verb in (
            *(Verb.BRING_IN, Verb.BORROW, Verb.MAKE_JACK, Verb.MATCH, Verb.PASS, Verb.SET),
            *(Verb.NATURAL, Verb.DEAD, Verb.TURN_UP, Verb.PROVE, Verb.MUCK),
        )
    },
}
# The words that themselves say whose cards are meant.
HOLDERS = {"deal_board": BOARD, "show_board": BOARD, "deal_bank": BANK, "show_bank": BANK}


@dataclass(frozen=True, slots=True)
class Move:
    """One line of a hand. ``player`` acts, or receives or shows the cards."""

    verb: Verb
    player: int = DEALER
    amount: int = 0
    cards: Cards = ()
    # A report says what happened, with whichever of the next three it needs.
    report: str = ""
    count: int | None = None
    lifted: bool = False
    early: Verb | None = None
    players: tuple[int, ...] = ()  # The hands that a supervisor kills.


@dataclass(frozen=True, slots=True)
class Offer:
    """A move that is legal now, under the name that the floor gives it."""

    action: str
    verb: Verb
    player: int
    least: int | None = None
    most: int | None = None
    cards: int | None = None


class Event(NamedTuple):
    """Something that the whole table saw. Hidden cards appear in it only as ``??``."""

    kind: str
    player: int = DEALER
    amount: int | None = None
    cards: Cards = ()
