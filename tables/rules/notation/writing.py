"""Writing a hand that the service played. Amounts are whole minor units."""

from collections.abc import Sequence
from typing import NamedTuple

from .. import engine
from ..moves import Move, Verb
from ..state import Hand, Result
from .lines import format_move

_ESCAPES = {'"': '\\"', "\\": "\\\\"}
_SURROGATES = range(0xD800, 0xE000)


class LocalTime(NamedTuple):
    """A time of day."""

    hour: int
    minute: int
    second: int


class Started(NamedTuple):
    """When a hand began, by the clocks of an IANA time zone. The names are those of PHH."""

    time: LocalTime
    time_zone: str
    day: int
    month: int
    year: int


def write_hand(
    hand: Hand,
    moves: Sequence[Move],
    number: int,
    *,
    table: str | int | None = None,
    started: Started | None = None,
) -> str:
    """Write a hand as TOML, in plain PHH where that can say it all.

    ``table`` is the table's name or number. Options at their defaults are left out.
    """
    game = hand.game
    terms = hand.terms
    order = -1 if game.phh and len(terms.stacks) == 2 else 1
    house = {
        option.name: terms.house[option.name]
        for option in game.options
        if _differs(terms.house[option.name], option.default)
    }
    has_blinds = game.has_blinds or any(terms.blinds)
    fields: dict[str, object] = {
        "variant": game.code,
        "_rules": terms.rules,
        "_house": house or None,
        "ante_trimming_status": terms.trim_antes or None,
        "antes": terms.antes[::order],
        "blinds_or_straddles": terms.blinds[::order] if has_blinds else None,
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
        "table": table,
    }
    if started:
        fields |= started._asdict()
    if hand.result:
        fields |= _result_fields(hand.result)
    return "".join(
        f"{key} = {_toml(value)}\n" for key, value in fields.items() if value is not None
    )


def _result_fields(result: Result) -> dict[str, object]:
    return {
        "finishing_stacks": result.stacks,
        "winnings": _winnings(result),
        "_promotional_drop": result.promotional_drop or None,
        "_carry": result.carry or None,
        "_next": result.next,
        "_status": "void" if result.status == "void" else None,
    }


def _winnings(result: Result) -> list[int]:
    """Return what each player collected from the pots, after the rake."""
    shares = [share for pot in result.pots for share in pot.shares]
    return [
        sum(share.amount for share in shares if share.player == player)
        for player in range(len(result.stacks))
    ]


def _plain_lines(played: Hand, moves: Sequence[Move]) -> list[str]:
    """Write the actions in PHH's own words. A timeout or an undo becomes a comment."""
    hand = engine.start(played.terms)
    standing = engine.standing(moves)
    lines = []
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


def _differs(value: object, default: object) -> bool:
    """Return whether an option is off its default. A list that was stored equals its tuple."""
    if value is None or default is None:
        return value is not default
    return _toml(value) != _toml(default)


def _toml(value: object) -> str:
    match value:
        case bool():
            return "true" if value else "false"
        case int():
            return str(value)
        case str():
            return '"' + "".join(map(_escaped, value)) + '"'
        case LocalTime(hour, minute, second):
            return f"{hour:02}:{minute:02}:{second:02}"
        case list() | tuple():
            return "[" + ", ".join(map(_toml, value)) + "]"
        case dict():
            return "{ " + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + " }"
    raise TypeError(f"{value!r} cannot be written in a hand file.")


def _escaped(character: str) -> str:
    """Write one character of a TOML string. Half of a surrogate pair has no spelling in TOML."""
    if character.isprintable():
        return _ESCAPES.get(character, character)
    if ord(character) in _SURROGATES:
        return "\N{REPLACEMENT CHARACTER}"
    return f"\\U{ord(character):08X}"
