"""The dealer's reports and undos, at a live table."""

from dataclasses import dataclass
from typing import NamedTuple

from audit.policy.permissions import Permission, require
from audit.problems import INVALID

from ..gameplay import actions, clocks, move_limits
from ..gameplay.legal_actions import index_in
from ..gameplay.undoing import take_back
from ..problems import CANNOT_UNDO, ILLEGAL_ACTION, by_the_rules
from ..rules import engine
from ..rules.cards import parse_cards
from ..rules.moves import BANK, VERBS, Move, Verb
from ..rules.state import Ruling
from ..rules.visibility import blindfolded
from ..state.hand_in_play import HandInPlay
from ..state.table_state import TableState


class _Fields(NamedTuple):
    """The fields that a kind of report needs, and those that it may have besides."""

    needed: set[str]
    optional: set[str]


_FIELDS = {
    "exposed": _Fields(needed={"cards"}, optional={"seat", "bank", "count"}),
    "faced": _Fields(needed={"cards"}, optional=set()),
    "count": _Fields(needed={"count"}, optional={"seat", "bank", "lifted"}),
    "misdealt": _Fields(needed=set(), optional=set()),
    "duplicate": _Fields(needed=set(), optional={"cards"}),
    "premature": _Fields(needed={"cards"}, optional=set()),
    "early": _Fields(needed={"seat", "action"}, optional={"amount"}),
    "miscount": _Fields(needed={"seat", "count"}, optional={"cards"}),
    "ask": _Fields(needed={"seat", "count"}, optional=set()),
}


@dataclass(frozen=True, slots=True)
class Report:
    """A dealer's report of an irregularity. Its ``kind`` decides which fields it takes."""

    hand: int
    kind: str
    seat: int | None = None
    bank: bool | None = None
    cards: str | None = None
    count: int | None = None
    lifted: bool | None = None
    action: str | None = None
    amount: int | None = None


def preview(state: TableState, report: Report) -> Ruling:
    """Return what the ruling would be. It is worked out without hidden cards, so it tells none."""
    in_play = _hand_reported(state, report)
    if move_limits.is_full(in_play):
        raise ILLEGAL_ACTION(move_limits.TOO_LONG)
    with by_the_rules():
        ruled, _ = engine.apply(blindfolded(in_play.hand), _as_move(in_play, report))
    return ruled.rulings[-1]


def make_report(state: TableState, report: Report) -> None:
    """Enter a report in the hand, which applies its ruling."""
    in_play = _hand_reported(state, report)
    with by_the_rules():
        actions.enter(state, in_play, [_as_move(in_play, report)])
    if report.kind != "early":
        state.turns = []  # What each was deciding may have changed.


def _hand_reported(state: TableState, report: Report) -> HandInPlay:
    """Return the hand that a report is about, or refuse if the actor may not report now."""
    require(state.actor, Permission.DEAL)
    state.require_dealer("Reporting an irregularity")
    state.require_running()
    return state.hand_in_play(report.hand)


def _as_move(in_play: HandInPlay, report: Report) -> Move:
    """Check a report's fields, and turn it into a move of the engine."""
    needed, optional = _FIELDS[report.kind]
    names = ("seat", "bank", "cards", "count", "lifted", "action", "amount")
    given = {name for name in names if getattr(report, name) is not None}
    if missing := needed - given:
        raise INVALID(f"A report of {report.kind} needs: {', '.join(sorted(missing))}.")
    if extra := given - needed - optional:
        raise INVALID(f"A report of {report.kind} takes no {', '.join(sorted(extra))}.")
    early = VERBS[report.action] if report.action else None
    if (report.bank and report.seat) or (early == Verb.BET_OR_RAISE) != bool(report.amount):
        raise INVALID("Give a seat or the bank, not both, and an amount for just a bet or raise.")
    return Move(
        Verb.RULE,
        BANK if report.bank else index_in(in_play, report.seat),
        report.amount or 0,
        parse_cards(report.cards or ""),
        report=report.kind,
        count=report.count,
        lifted=bool(report.lifted),
        early=early,
    )


def undo(state: TableState, turn_id: str) -> None:
    """Take back the dealer's last entry. Naming an open turn makes a double tap act once."""
    require(state.actor, Permission.DEAL)
    state.require_dealer("An undo")
    clocks.find_turn(state, turn_id)
    undo_moves(state, whole=False)


def undo_moves(state: TableState, *, whole: bool) -> None:
    """Take back the dealer's last move or, with ``whole``, all that were entered with it."""
    in_play = state.in_play
    if in_play is None or not in_play.standing:
        raise CANNOT_UNDO("Nothing has been entered in this hand.")
    if not in_play.last_was_the_dealers:
        raise CANNOT_UNDO("The last entry was not the dealer's. Call the floor.")
    if move_limits.is_full(in_play):
        raise CANNOT_UNDO(move_limits.TOO_LONG)
    while in_play.last_was_the_dealers:
        goes_on = whole and in_play.standing[-1] in in_play.joined
        take_back(state, in_play)
        if not goes_on:
            break
