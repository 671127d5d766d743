"""Finding a ruling for a hand that the engine has not followed, by asking the dealer for facts."""

from collections.abc import Mapping

from ..game import Game
from ..house import House, resolve
from ..steps.dealing import Deal
from .rulebooks import REPORTS, RULES, Rule

# The facts that only the dealer can know, each as a question.
QUESTIONS = {
    "action_since_deal": "Has anybody acted since that card was dealt?",
    "opening_card": "Was it the first or the second card dealt in the hand?",
    "second_to_player": "Has this player had another card exposed in this deal?",
    "second_in_deal": "Has another card been exposed in this deal?",
    "second_faced": "Has another card been found face up in this hand?",
    "early_on": "Is it before substantial action (two actions, one with chips, or any three)?",
    "lifted": "Has the player lifted the hand, or acted on it?",
    "fold": "Was it a fold?",
    "next_served": "Has the next player been served?",
}


def reports_in(game: Game) -> list[str]:
    """List the kinds of report that can arise in a game."""
    has_draw = any(step.label == "draw" for step in game.steps)
    has_board = any(isinstance(step, Deal) and step.board for step in game.steps)
    has_betting = any(step.label == "betting" for step in game.steps)
    applies = {
        "premature": has_board and has_betting,
        "early": has_betting,
        "miscount": has_draw,
        "ask": has_draw,
    }
    return [report for report in REPORTS if applies.get(report, True)]


def rulebook_of(game: Game, house: House) -> str:
    book: str = resolve(game.options, house, game.name)["rulebook"]
    return book


def facts_of_table(game: Game, house: House, players: int) -> dict[str, bool]:
    """Return the facts that follow from the game, its options and the number dealt in."""
    deals = [step for step in game.steps if isinstance(step, Deal)]
    return {
        "bank": False,
        "replace_exposed": resolve(game.options, house, game.name)["replace_exposed"],
        "stud": any(deal.up for deal in deals),
        "no_spare": len(game.pack) <= players * deals[0].down,
    }


def rule_or_question(report: str, book: str, known: Mapping[str, bool]) -> Rule | str | None:
    """Return the rule that applies, or else the name of the next fact that decides it.

    Return ``None`` if the book has no such case.
    """
    for rule in RULES:
        if rule.report != report or book not in rule.books:
            continue
        if all(known.get(fact, True) for fact in rule.facts):
            return next((fact for fact in rule.facts if fact not in known), rule)
    return None
