"""Turning the TOML fields of one hand into a record."""

import math
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from typing import Any, TypeAlias

from .. import RULES_VERSION
from ..errors import Illegal
from ..game import Game
from ..games import find_game
from ..house import Amount
from ..limits import FIXED_LIMIT, NO_LIMIT
from ..moves import Move, Verb
from ..promotions.terms import Drop
from ..terms import Terms
from .amounts import MOST_DIGITS, Number, chip_decimals, playable, without_noise
from .foreign import foreign_fields
from .lines import amounts_in, parse_move
from .records import UNKNOWN_STACK, Record, Recorded

Fields: TypeAlias = dict[str, Any]

REQUIRED = ("variant", "starting_stacks", "actions")
MOST_ACTIONS = 5000
MOST_UNDOS = 100  # Each one plays the hand again from its start.
MOST_AMOUNTS = 100
LONGEST_ACTION = 1000
_LISTS = ("starting_stacks", "antes", "blinds_or_straddles")
_SIZES = ("min_bet", "small_bet", "big_bet", "bring_in", "_carried", "_promotional_drop")
_RESULTS = ("finishing_stacks", "_carry")
_OPTION_FOR = {Verb.RUN_TWICE: "run_it_twice", Verb.CHOP: "chop"}
_TOO_LARGE = 10**MOST_DIGITS


class BadField(Exception):
    """A field that cannot be read. ``key``, and any string ``value`` in it, help to find it."""

    def __init__(self, reason: str, key: str | None = None, value: str | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.key = key
        self.value = value


def to_record(name: str, table: Fields) -> Record:
    """Read one hand's fields, or raise ``BadField``. Those that do not affect play are ignored."""
    fields = {key.lower(): value for key, value in table.items()}
    for key in REQUIRED:
        if key not in fields:
            raise BadField(f"{key} is missing.")
    game = _game(fields)
    foreign = foreign_fields(fields, game)
    for key in foreign:
        del fields[key]
    actions = _actions(fields)
    terms = _terms(fields, game, actions)
    moves = _moves(actions, terms.decimals)
    terms = _allowing(terms, game, moves.values())
    return Record(name, terms, moves, _recorded(fields), foreign)


def _allowing(terms: Terms, game: Game | None, moves: Iterable[Move]) -> Terms:
    """Turn on the options that a hand's own moves show the table had, unless the file says not."""
    needed = {_OPTION_FOR[move.verb] for move in moves if move.verb in _OPTION_FOR}
    implied = {name: True for name in sorted(needed) if game and game.has_option(name)}
    return replace(terms, house=implied | dict(terms.house)) if implied else terms


def _game(fields: Fields) -> Game | None:
    try:
        return find_game(_field(fields, "variant", str, "a string"))
    except Illegal:
        return None  # The hand is readable, and the engine refuses it.


def _actions(fields: Fields) -> dict[int, str]:
    """Return the actions by their numbers, leaving out those that are empty or only a comment."""
    lines = _field(fields, "actions", list, "a list of strings")
    if len(lines) > MOST_ACTIONS:
        raise BadField(f"a hand may have {MOST_ACTIONS} actions at most.", "actions")
    actions = {}
    for number, line in enumerate(lines, start=1):
        if not isinstance(line, str):
            raise BadField("actions must be a list of strings.", "actions")
        action = line.partition("#")[0].strip()
        if len(action) > LONGEST_ACTION:
            reason = f"action {number} is longer than {LONGEST_ACTION} characters."
            raise BadField(reason, "actions", line)
        if action:
            actions[number] = line
    return actions


def _moves(actions: dict[int, str], decimals: int) -> dict[int, Move]:
    moves = {}
    for number, line in actions.items():
        try:
            moves[number] = parse_move(line, decimals)
        except Illegal as error:
            raise BadField(f"action {number}: {error.reason}", "actions", line) from None
    if len(moves) > MOST_UNDOS:
        undos = [move for move in moves.values() if move.verb == Verb.UNDO]
        if len(undos) > MOST_UNDOS:
            raise BadField(f"a hand may have {MOST_UNDOS} undos at most.", "actions")
    return moves


def _terms(fields: Fields, game: Game | None, actions: dict[int, str]) -> Terms:
    """Return the hand's terms in whole chips, whose size the finest amount written decides."""
    lists = {key: _numbers(fields, key) for key in _LISTS}
    sizes = {key: _number(fields[key], key) for key in _SIZES if key in fields}
    house = _house(fields, game)
    house_amounts = _house_amounts(house, game)
    side_bets = _side_bets(fields, game)

    written = [*sizes.values(), *house_amounts.values()]
    for amounts in (*lists.values(), *side_bets.values(), *map(amounts_in, actions.values())):
        written += amounts
    decimals = chip_decimals(written)
    scale: int = 10**decimals

    def chips(amount: Number) -> int:
        return UNKNOWN_STACK if amount == math.inf else int(amount * scale)

    stacks, antes, blinds = (tuple(map(chips, lists[key])) for key in _LISTS)
    if len(stacks) == 2 and game and game.phh:
        antes = antes[::-1]
        blinds = blinds[::-1]
    version = _field(fields, "_rules", int, "a whole number")
    size = {key: chips(amount) for key, amount in sizes.items()}
    return Terms(
        variant=fields["variant"],
        stacks=stacks,
        antes=antes,
        blinds=blinds,
        trim_antes=bool(_field(fields, "ante_trimming_status", bool, "true or false")),
        min_bet=size.get("min_bet"),
        small_bet=size.get("small_bet"),
        big_bet=size.get("big_bet"),
        bring_in=size.get("bring_in") or None,
        carried=size.get("_carried", 0),
        house=house | {key: chips(amount) for key, amount in house_amounts.items()},
        decimals=decimals,
        rules=RULES_VERSION if version is None else version,
        old_lines=version is None,
        side_bets={name: tuple(map(chips, stakes)) for name, stakes in side_bets.items()},
        promotional_drop=Drop(size["_promotional_drop"]) if "_promotional_drop" in size else None,
    )


def _house(fields: Fields, game: Game | None) -> Fields:
    """Return the house options. In our own variants the bet sizes imply the limit."""
    written = _field(fields, "_house", dict, "a table") or {}
    house = {
        key.lower(): value.lower() if isinstance(value, str) else value
        for key, value in written.items()
    }
    if game and not game.phh and "min_bet" in game.stakes:
        house.setdefault("limit", FIXED_LIMIT if "small_bet" in fields else NO_LIMIT)
    return house


def _house_amounts(house: Fields, game: Game | None) -> dict[str, Number]:
    options = game.options if game else ()
    return {
        option.name: _number(house[option.name], "_house")
        for option in options
        if isinstance(option, Amount) and option.name in house
    }


def _side_bets(fields: Fields, game: Game | None) -> dict[str, tuple[Number, ...]]:
    declared = game.bank.side_bets if game and game.bank else ()
    return {
        bet.name: _numbers(fields, f"_{bet.name}") for bet in declared if f"_{bet.name}" in fields
    }


def _recorded(fields: Fields) -> Recorded:
    return Recorded(
        stacks=_numbers(fields, "finishing_stacks") or None,
        status=_word(fields, "_status"),
        refused=_field(fields, "_refused", int, "a whole number"),
        carry=_number(fields["_carry"], "_carry") if "_carry" in fields else None,
        next=_word(fields, "_next"),
    )


def _field(fields: Fields, key: str, kind: type, described: str) -> Any:
    """Return a field, or ``None`` if it is absent. One of another type is refused."""
    value = fields.get(key)
    if value is not None and type(value) is not kind:
        raise BadField(f"{key} must be {described}.", key)
    if type(value) is int and abs(value) >= _TOO_LARGE:
        raise BadField(f"{key} has too many digits.", key)
    return value


def _word(fields: Fields, key: str) -> str | None:
    word: str | None = _field(fields, key, str, "a string")
    return word.lower() if word else None


def _numbers(fields: Fields, key: str) -> tuple[Number, ...]:
    values = _field(fields, key, list, "a list of amounts") or ()
    if len(values) > MOST_AMOUNTS:
        raise BadField(f"{key} has {len(values)} amounts. Write one for each player.", key)
    return tuple(_number(value, key) for value in values)


def _number(value: object, key: str) -> Number:
    if type(value) is int:
        if abs(value) >= _TOO_LARGE:
            raise BadField(f"{key} has too many digits.", key)
        return value
    if isinstance(value, Decimal):
        if value.is_infinite() and value > 0 and key.endswith("_stacks"):
            return value
        # A result may hold a third of a chip, as nobody has to bet it.
        amount = without_noise(value) if key in _RESULTS else playable(value)
        if amount is not None:
            return amount
    raise BadField(f"{key} holds {_described(value):.40}, which is not an amount.", key)


def _described(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list or a table"
    return f"the text {value!r}" if isinstance(value, str) else str(value)
