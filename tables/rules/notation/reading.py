"""Reading a file of hands."""

import codecs
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeAlias

import tomli

from .. import RULES_VERSION
from ..errors import Illegal
from ..games import find_game
from ..house import MAX_AMOUNT, Amount
from ..limits import FIXED_LIMIT, NO_LIMIT
from ..moves import Move
from ..terms import Terms
from .lines import amounts_in, parse_move

# Stands for a stack written `inf`: deep enough never to be all-in.
UNKNOWN_STACK = MAX_AMOUNT
_LISTS = ("starting_stacks", "antes", "blinds_or_straddles")
_SIZES = ("min_bet", "small_bet", "big_bet", "bring_in", "_carried")
_MOST_DECIMALS = 8


Number: TypeAlias = int | Decimal


class Unreadable(Exception):
    """A file that is not in the notation. The message names the line."""


@dataclass(frozen=True, slots=True)
class Recorded:
    """What a file says came of a hand. ``None`` is for what it does not say."""

    stacks: tuple[Number, ...] | None = None
    status: str | None = None
    refused: int | None = None
    carry: Number | None = None
    next: str | None = None


@dataclass(frozen=True, slots=True)
class Record:
    name: str
    terms: Terms
    # By the number of the action, from 1. Lines that are only a comment are left out.
    moves: dict[int, Move]
    recorded: Recorded


class _BadField(Exception):
    def __init__(self, reason: str, *near: str) -> None:
        super().__init__(reason)
        self.near = near


def read_hands(content: bytes, default_name: str) -> Iterator[Record]:
    """The hands of a file. One that stands alone, under no heading, gets ``default_name``."""
    text = _decode(content)
    try:
        document = tomli.loads(text, parse_float=Decimal)
    except (ValueError, RecursionError, ArithmeticError) as error:
        last = f"line {len(text.splitlines())}, the end of the file"
        raise Unreadable(f"not TOML: {error}".replace("end of document", last)) from None
    if not document:
        raise Unreadable("line 1: there is no hand in this file.")
    many = all(isinstance(fields, dict) for fields in document.values())
    for name, fields in document.items() if many else [(default_name, document)]:
        try:
            yield _record(name, {key.lower(): value for key, value in fields.items()})
        except _BadField as error:
            line = _line_of(text, name if many else None, error.near)
            raise Unreadable(f"line {line}, hand {name}: {error}") from None


def _decode(content: bytes) -> str:
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Unreadable(f"line {line}: not UTF-8 text. Save the file as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _line_of(text: str, heading: str | None, near: tuple[str, ...]) -> int:
    """TOML parsers keep no positions, so look for the text at fault after the hand's heading."""
    position = 0
    patterns = [rf"^[ \t]*\[\s*['\"]?{re.escape(heading)}['\"]?\s*\]"] if heading else []
    patterns += [rf"^[ \t]*['\"]?(?i:{re.escape(key)})\b" for key in near[:1]]
    patterns += [rf"['\"]{re.escape(value)}['\"]" for value in near[1:]]
    for pattern in patterns:
        if found := re.compile(pattern, re.MULTILINE).search(text, position):
            position = found.start()
    return text.count("\n", 0, position) + 1


def _record(name: str, fields: dict[str, Any]) -> Record:
    for key in ("variant", "starting_stacks", "actions"):
        if key not in fields:
            raise _BadField(f"{key} is missing.")
    lines = _field(fields, "actions", list, "a list of strings")
    if not all(isinstance(line, str) for line in lines):
        raise _BadField("actions must be a list of strings.", "actions")
    terms = _terms(fields, lines)
    moves = {}
    for number, line in enumerate(lines, start=1):
        try:
            if line.partition("#")[0].strip():
                moves[number] = parse_move(line, terms.decimals)
        except Illegal as error:
            raise _BadField(f"action {number}: {error.reason}", "actions", line) from None
    return Record(name, terms, moves, _recorded(fields))


def _terms(fields: dict[str, Any], lines: list[str]) -> Terms:
    variant = _field(fields, "variant", str, "a string")
    lists = {key: _numbers(fields, key) for key in _LISTS}
    sizes = {key: _number(fields[key], key) for key in _SIZES if key in fields}
    house = {
        key.lower(): value.lower() if isinstance(value, str) else value
        for key, value in (_field(fields, "_house", dict, "a table") or {}).items()
    }
    try:
        game = find_game(variant)
    except Illegal:
        game = None  # The engine refuses this hand, and the rest of the file still plays.
    options = game.options if game else ()
    money = {
        option.name: _number(house[option.name], "_house")
        for option in options
        if isinstance(option, Amount) and option.name in house
    }
    declared = game.bank.side_bets if game and game.bank else ()
    side_bets = {b.name: _numbers(fields, f"_{b.name}") for b in declared if f"_{b.name}" in fields}
    written = [*sizes.values(), *money.values()]
    written += [amount for each in (*lists.values(), *side_bets.values()) for amount in each]
    decimals = _decimals(written + [amount for line in lines for amount in amounts_in(line)])

    scale: int = 10**decimals

    def chips(amount: Number) -> int:
        return UNKNOWN_STACK if amount == math.inf else int(amount * scale)

    stacks, antes, blinds = (tuple(map(chips, lists[key])) for key in _LISTS)
    if len(stacks) == 2 and game and game.phh:
        antes, blinds = antes[::-1], blinds[::-1]
    if game and not game.phh and "min_bet" in game.stakes:
        house.setdefault("limit", FIXED_LIMIT if "small_bet" in sizes else NO_LIMIT)
    version = _field(fields, "_rules", int, "a whole number")
    size = {key: chips(amount) for key, amount in sizes.items()}
    return Terms(
        variant=variant,
        stacks=stacks,
        antes=antes,
        blinds=blinds,
        trim_antes=bool(_field(fields, "ante_trimming_status", bool, "true or false")),
        min_bet=size.get("min_bet"),
        small_bet=size.get("small_bet"),
        big_bet=size.get("big_bet"),
        bring_in=size.get("bring_in") or None,
        carried=size.get("_carried", 0),
        house=house | {key: chips(amount) for key, amount in money.items()},
        decimals=decimals,
        rules=RULES_VERSION if version is None else version,
        side_bets={name: tuple(map(chips, stakes)) for name, stakes in side_bets.items()},
    )


def _decimals(amounts: list[Number]) -> int:
    """Whole numbers are whole chips. One decimal point makes the chip a cent, or finer."""
    fractional = (n for n in amounts if isinstance(n, Decimal) and n.is_finite())
    places = max((-int(n.as_tuple().exponent) for n in fractional), default=0)
    return max(places, 2) if places > 0 else 0


def _recorded(fields: dict[str, Any]) -> Recorded:
    status, following = (_field(fields, key, str, "a string") for key in ("_status", "_next"))
    return Recorded(
        stacks=_numbers(fields, "finishing_stacks") or None,
        status=status and status.lower(),
        refused=_field(fields, "_refused", int, "a whole number"),
        carry=_number(fields["_carry"], "_carry") if "_carry" in fields else None,
        next=following and following.lower(),
    )


def _field(fields: dict[str, Any], key: str, kind: type, described: str) -> Any:
    value = fields.get(key)
    if value is not None and type(value) is not kind:
        raise _BadField(f"{key} must be {described}.", key)
    return value


def _numbers(fields: dict[str, Any], key: str) -> tuple[Number, ...]:
    return tuple(_number(n, key) for n in _field(fields, key, list, "a list of amounts") or ())


def _number(value: object, key: str) -> Number:
    if type(value) is int and abs(value) < 10**24:
        return value
    if isinstance(amount := value, Decimal):
        if amount.is_infinite() and amount > 0 and key.endswith("_stacks"):
            return amount
        places = -int(amount.as_tuple().exponent) if amount.is_finite() else None
        if places is not None and places <= _MOST_DECIMALS and amount.adjusted() < 24:
            return amount
    shown = f"the text {value!r}" if isinstance(value, str) else str(value)
    raise _BadField(f"{key} holds {shown:.40}, which is not an amount.", key)
