"""What goes into the engine (moves), and what comes out (offers and events)."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .cards import Cards

# Players are numbered from 0, starting at the dealer's left. These stand where a player could.
DEALER = -1
BANK = -2
BOARD = -3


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
    RUN_TWICE = "run"
    CHOP = "chop"


# The dealer handles the cards, so these are the dealer's moves, whoever the cards belong to.
DEALERS_VERBS = frozenset(
    {Verb.DEAL, Verb.TURN_UP, Verb.PROVE, Verb.SHOW, Verb.MUCK, Verb.RUN_TWICE}
)
# The verbs whose moves name cards.
WITH_CARDS = frozenset({Verb.DISCARD, Verb.PASS, Verb.SET}) | (
    DEALERS_VERBS - {Verb.MUCK, Verb.RUN_TWICE}
)

DRAWS = ("discard", "stand_pat")
# The floor's words for each verb. An offer uses one of them.
VERBS = {
    "fold": Verb.FOLD,
    "surrender": Verb.FOLD,
    "drop": Verb.FOLD,
    "out": Verb.FOLD,
    "call": Verb.CHECK_OR_CALL,
    "check": Verb.CHECK_OR_CALL,
    "in": Verb.CHECK_OR_CALL,
    "raise": Verb.BET_OR_RAISE,
    "bet": Verb.BET_OR_RAISE,
    "discard": Verb.DISCARD,
    "stand_pat": Verb.DISCARD,
    "deal": Verb.DEAL,
    "deal_board": Verb.DEAL,
    "deal_bank": Verb.DEAL,
    "show": Verb.SHOW,
    "show_board": Verb.SHOW,
    "show_bank": Verb.SHOW,
    "bring_in": Verb.BRING_IN,
    "borrow": Verb.BORROW,
    "make_jack": Verb.MAKE_JACK,
    "match": Verb.MATCH,
    "pass": Verb.PASS,
    "set": Verb.SET,
    "natural": Verb.NATURAL,
    "dead": Verb.DEAD,
    "turn_up": Verb.TURN_UP,
    "prove": Verb.PROVE,
    "muck": Verb.MUCK,
    "run_twice": Verb.RUN_TWICE,
    "chop": Verb.CHOP,
}
# The words that themselves say whose cards are meant.
HOLDERS = {
    "deal_board": BOARD,
    "show_board": BOARD,
    "deal_bank": BANK,
    "show_bank": BANK,
    "run_twice": BOARD,
}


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
