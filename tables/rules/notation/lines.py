"""One action of a hand as a line of text, and back."""

import re
from decimal import Decimal
from functools import lru_cache

from ..cards import parse_cards
from ..errors import Illegal
from ..moves import BANK, BOARD, WITH_CARDS, Move, Verb

_NAMED = {"bank": BANK, "board": BOARD}
_NAMES = {who: name for name, who in _NAMED.items()}
_PLAYER = re.compile(r"p([1-9][0-9]{0,2})")
_AMOUNT = re.compile(r"-?[0-9]{1,24}(\.[0-9]{1,8})?")
_BARE = (
    *(Verb.CHECK_OR_CALL, Verb.FOLD, Verb.TIMEOUT, Verb.BRING_IN),
    *(Verb.MAKE_JACK, Verb.MATCH, Verb.NATURAL, Verb.DEAD),
)
_WITH_CARDS = WITH_CARDS - {Verb.DEAL, Verb.SHOW}
_WITH_AMOUNT = (Verb.BET_OR_RAISE, Verb.RECOUNT, Verb.BORROW)


def words_of(line: str) -> list[str]:
    return line.partition("#")[0].lower().split()


@lru_cache(maxsize=16384)
def parse_move(line: str, decimals: int = 0) -> Move:
    """Read a line. An amount is multiplied by ten for each of ``decimals``."""
    match words_of(line):
        case ["d", "dh", who, *cards] if cards:
            return Move(Verb.DEAL, _player(who), cards=parse_cards(" ".join(cards)))
        case ["d", "db", *cards] if cards:
            return Move(Verb.DEAL, BOARD, cards=parse_cards(" ".join(cards)))
        case ["d", "void"]:
            return Move(Verb.VOID)
        case [who, "sm"]:
            return Move(Verb.MUCK, _player(who))
        case [who, "sm", "-"]:
            return Move(Verb.SHOW, _player(who))
        case [who, "sm", *cards]:
            return Move(Verb.SHOW, _player(who), cards=parse_cards(" ".join(cards)))
        case [who, verb] if verb in _BARE:
            return Move(Verb(verb), _player(who))
        case [who, verb, *cards] if verb in _WITH_CARDS:
            return Move(Verb(verb), _player(who), cards=parse_cards(" ".join(cards)))
        case [who, verb, amount] if verb in _WITH_AMOUNT:
            return Move(Verb(verb), _player(who), amount=_chips(amount, decimals))
    raise _unreadable(f"{line!r} is not an action of the hand notation.")


def format_move(move: Move) -> str:
    who, cards = _NAMES.get(move.player, f"p{move.player + 1}"), "".join(move.cards)
    if move.verb == Verb.DEAL:
        return f"d db {cards}" if move.player == BOARD else f"d dh {who} {cards}"
    if move.verb == Verb.VOID:
        return "d void"
    if move.verb == Verb.MUCK:
        return f"{who} sm"
    if move.verb == Verb.SHOW:
        return f"{who} sm {cards or '-'}"
    if move.verb in _WITH_AMOUNT:
        return f"{who} {move.verb} {move.amount}"
    return f"{who} {move.verb} {cards}".rstrip()


def amounts_in(line: str) -> list[Decimal]:
    """The amounts of a line that are written with a decimal point."""
    if "." not in line:
        return []
    return [Decimal(word) for word in words_of(line) if _AMOUNT.fullmatch(word)]


def _player(word: str) -> int:
    if found := _PLAYER.fullmatch(word):
        return int(found[1]) - 1
    if word in _NAMED:
        return _NAMED[word]
    raise _unreadable(f"{word!r} is not a player. Write p1, p2 and so on.")


def _chips(word: str, decimals: int) -> int:
    if not _AMOUNT.fullmatch(word):
        raise _unreadable(f"{word!r} is not an amount. Write it like 200 or 2.50.")
    return int(Decimal(word).scaleb(decimals))


def _unreadable(reason: str) -> Illegal:
    return Illegal("unreadable_action", reason)
