"""Rulings at a table whose hands are not followed. The dealer supplies what the engine cannot."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from audit.log.kinds import EntryKind
from audit.problems import INVALID

from ..problems import NOT_IN_HAND, REPORT_REFUSED, by_the_rules
from ..rules.cards import UNKNOWN, parse_cards
from ..rules.game import Game
from ..rules.rulings import asking
from ..rules.rulings.rulebooks import ABOUT_A_HAND, REPORTS, Effect, Rule
from ..rules.state import Ruling
from ..rules.terms import sentence
from ..seats import readiness
from ..state.table_state import TableState
from . import tallies
from .notes import Notes

MOST_IN_A_HAND = 50


@dataclass(frozen=True, slots=True)
class Report:
    """An irregularity, with the dealer's answers so far. Naming the cards is optional."""

    kind: str
    seat: int | None = None
    cards: str = ""
    facts: Mapping[str, bool] = field(default_factory=dict)


def game_played(state: TableState) -> Game:
    """Return the table's game, with the steps that its house options give it."""
    return state.game.under(state.table.house)


def preview(state: TableState, report: Report) -> Ruling | str:
    """Return the ruling that a report would get, or else the name of a fact that it needs."""
    tallies.require_dealing(state, "A ruling by the dealer's answers")
    game = game_played(state)
    _check(state, game, report)
    house = state.table.house
    book = asking.rulebook_of(game, house)
    players = len(readiness.ready_seats(state))
    known = {**report.facts, **asking.facts_of_table(game, house, players)}
    found = asking.rule_or_question(report.kind, book, known)
    if found is None:
        raise REPORT_REFUSED(
            f"{REPORTS[report.kind]}: the rules have no such case. Call the floor."
        )
    if isinstance(found, str):
        return found
    instruction = _instruction(found, report)
    if found.effect == Effect.REFUSED:
        raise REPORT_REFUSED(instruction)
    return Ruling(
        report.kind, book, found.code, found.effect.value, instruction, reason=found.reason
    )


def make(state: TableState, report: Report) -> None:
    """Log a ruling with the answers that it rests on. One that voids the hand closes it."""
    ruling = preview(state, report)
    if isinstance(ruling, str):
        raise INVALID(f"The ruling turns on the fact {ruling}. {asking.QUESTIONS[ruling]}")
    notes = Notes.of(state)
    if len(notes.reports) >= MOST_IN_A_HAND:
        raise REPORT_REFUSED(f"This hand has had {MOST_IN_A_HAND} rulings. Call the floor.")
    data = {
        "seat": report.seat,
        "cards": list(parse_cards(report.cards)),
        "facts": dict(report.facts),
        "ruling": ruling._asdict(),
    }
    state.journal.write(EntryKind.HAND_RULED, data, hand=notes.hand_number(state))
    notes.reports.append(report.kind)
    if ruling.effect == Effect.VOID:
        tallies.close_void(state, notes)
        notes = Notes.of(state)
    notes.instruction = ruling.instruction
    notes.save(state)


def _check(state: TableState, game: Game, report: Report) -> None:
    if report.kind not in asking.reports_in(game):
        raise REPORT_REFUSED(f"That cannot happen in {game.name}: {REPORTS[report.kind]}.")
    if report.facts.keys() - asking.QUESTIONS.keys():
        raise INVALID(f"The facts that a dealer gives are: {', '.join(asking.QUESTIONS)}.")
    if report.kind in ABOUT_A_HAND and not report.seat:
        raise REPORT_REFUSED("Say which player it was.")
    if report.seat and not readiness.is_ready(state, state.seat(report.seat)):
        raise NOT_IN_HAND(f"Seat {report.seat} is sitting out.")
    with by_the_rules():
        if UNKNOWN in parse_cards(report.cards):
            raise INVALID("Name only the cards that were seen.")


def _instruction(rule: Rule, report: Report) -> str:
    unnamed = "the early cards" if report.kind == "premature" else "the card"
    cards = "".join(parse_cards(report.cards)) or unnamed
    return sentence(rule.instruction.format(who=f"seat {report.seat}", cards=cards))
