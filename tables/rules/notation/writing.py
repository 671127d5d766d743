"""Writing a hand that the service played. Amounts are whole minor units."""

import json
from collections.abc import Sequence

from .. import engine
from ..moves import Move, Verb
from ..state import Hand
from .lines import format_move


def write_hand(hand: Hand, moves: Sequence[Move], number: int) -> str:
    """Plain PHH where that can say it all. Options at their defaults are left out."""
    game, terms = hand.game, hand.terms
    order = -1 if game.phh and len(terms.stacks) == 2 else 1
    house = {
        option.name: terms.house[option.name]
        for option in game.options
        if _toml(terms.house[option.name]) != _toml(option.default)
    }
    fields = {
        "variant": game.code,
        "_rules": terms.rules,
        "_house": house or None,
        "ante_trimming_status": terms.trim_antes or None,
        "antes": terms.antes[::order],
        "blinds_or_straddles": terms.blinds[::order]
        if game.has_blinds or any(terms.blinds)
        else None,
        **{f"_{name}": stakes for name, stakes in terms.side_bets.items()},
        "_carried": terms.carried or None,
        "bring_in": terms.bring_in,
        "min_bet": terms.min_bet,
        "small_bet": terms.small_bet,
        "big_bet": terms.big_bet,
        "starting_stacks": terms.stacks,
        "actions": _plain_lines(hand, moves) if game.phh else list(map(format_move, moves)),
        "hand": number,
        "seats": terms.seats or None,
        "finishing_stacks": hand.result.stacks if hand.result else None,
        "_carry": (hand.result and hand.result.carry) or None,
        "_next": hand.result and hand.result.next,
        "_status": "void" if hand.result and hand.result.status == "void" else None,
    }
    return "".join(
        f"{key} = {_toml(value)}\n" for key, value in fields.items() if value is not None
    )


def _plain_lines(played: Hand, moves: Sequence[Move]) -> list[str]:
    """PHH has no word for a timeout or an undo, so each becomes a comment beside what it did."""
    hand, standing, lines = engine.start(played.terms), engine.standing(moves), []
    for number, move in enumerate(moves, start=1):
        line = format_move(move)
        if number not in standing:
            lines.append("# d undo" if move.verb == Verb.UNDO else f"# undone: {line}")
            continue
        if move.verb == Verb.TIMEOUT:
            made = engine.current_step(hand).automatic(hand, move.player)
            line = line if made.verb == Verb.TIMEOUT else f"{format_move(made)} # timeout"
        lines.append(line)
        engine.play(hand, move)
    return lines


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + " }"
    # Strings, whole numbers, booleans and lists of them are spelt alike in JSON and TOML.
    return json.dumps(value)
