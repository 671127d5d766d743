"""One action of a hand as a line of text, and back."""

import re
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from ..cards import UNKNOWN, Cards, parse_cards
from ..errors import Illegal
from ..moves import BANK, BOARD, DEALER, WITH_CARDS, Move, Verb
from .amounts import playable

_NAMED = {"bank": BANK, "board": BOARD}
_NAMES = {who: name for name, who in _NAMED.items()}
_PLAYER = re.compile(r"p([1-9][0-9]{0,2})")
_DIGITS = r"[0-9]++(?:_[0-9]++)*+"
_AMOUNT = re.compile(rf"[-+]?(?:{_DIGITS}(?:\.[0-9]*+)?|\.[0-9]++)(?:e[-+]?[0-9]{{1,3}})?")
# It matches every card, so that each match starts at a rank. Phones add a variation selector.
_CARD = re.compile(r"(?:10|[^\s,])[^\s,][\ufe0e\ufe0f]?")
_HALF_KNOWN = re.compile(r"(?:10|[2-9tjqka])\?|\?[cdhs♣♦♥♠♧♢♡♤][\ufe0e\ufe0f]?")
_BARE = (
    Verb.CHECK_OR_CALL,
    Verb.FOLD,
    Verb.TIMEOUT,
    Verb.BRING_IN,
    Verb.MAKE_JACK,
    Verb.MATCH,
    Verb.NATURAL,
    Verb.DEAD,
    Verb.CHOP,
)
_WITH_CARDS = WITH_CARDS - {Verb.DEAL, Verb.SHOW}
_WITH_AMOUNT = (Verb.BET_OR_RAISE, Verb.RECOUNT, Verb.BORROW)


def words_of(line: str) -> list[str]:
    """Return the words of a line in lower case, without its comment."""
    return line.partition("#")[0].lower().split()


@lru_cache(maxsize=16384)
def parse_move(line: str, decimals: int = 0) -> Move:
    """Read a line. An amount is multiplied by ten for each of ``decimals``."""
    words = words_of(line)
    if move := _ordinary(words, decimals) or _irregular(words, decimals):
        return move
    raise _unreadable(f"{line[:80]!r} is not an action of the hand notation.")


def _ordinary(words: list[str], decimals: int) -> Move | None:
    """Read a deal or a player's move, if the words are one."""
    match words:
        case [_, "sd", *_, count] if _is_count(count):
            return None
        case ["d", "dh", who, *cards] if cards:
            return Move(Verb.DEAL, _player(who), cards=_cards(cards))
        case ["d", "db", *cards] if cards:
            return Move(Verb.DEAL, BOARD, cards=_cards(cards))
        case [who, "sm"]:
            return Move(Verb.MUCK, _player(who))
        case [who, "sm", "-"]:
            return Move(Verb.SHOW, _player(who))
        case [who, "sm", *cards]:
            return Move(Verb.SHOW, _player(who), cards=_cards(cards))
        case [who, verb] if verb in _BARE:
            return Move(Verb(verb), _player(who))
        case [who, verb, *cards] if verb in _WITH_CARDS:
            return Move(Verb(verb), _player(who), cards=_cards(cards))
        case [who, verb, amount] if verb in _WITH_AMOUNT:
            return Move(Verb(verb), _player(who), amount=_chips(amount, decimals))
    return None


def _irregular(words: list[str], decimals: int) -> Move | None:
    """Read a report, an intervention or an agreement to run it twice, if the words are one."""
    match words:
        case ["d", "void" | "undo" as verb]:
            return Move(Verb(verb))
        case ["d", "run", "2"]:
            return Move(Verb.RUN_TWICE, BOARD)
        case ["d", "kill", *players] if players:
            return Move(Verb.KILL, players=tuple(map(_player, players)))
        case ["d", "rule", "exposed", who, *rest]:
            return _report("exposed", _player(who), rest)
        case ["d", "rule", "count", who, count, *lifted] if lifted in ([], ["lifted"]):
            return replace(_report("count", _player(who), [count]), lifted=bool(lifted))
        case ["d", "rule", "faced" | "duplicate" | "misdealt" | "premature" as report, *rest]:
            return _report(report, DEALER, rest)
        case [who, "sd" | "ask" as word, *rest]:
            return _report("miscount" if word == "sd" else word, _player(who), rest)
        case [who, "early", "cc" | "f" | "cbr", *_] if made := _ordinary(
            [who, *words[2:]], decimals
        ):
            return replace(made, verb=Verb.RULE, report="early", early=made.verb)
    return None


def _report(report: str, who: int, words: list[str]) -> Move:
    """Read a report of an irregularity. ``words`` are any cards, and then any number."""
    count = int(words.pop()) if words and _is_count(words[-1]) else None
    return Move(Verb.RULE, who, cards=_cards(words), report=report, count=count)


def _is_count(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) < 3


def _format_report(move: Move, who: str) -> str:
    if move.early:
        made = format_move(Move(move.early, move.player, move.amount))
        return made.replace(" ", " early ", 1)
    if move.report == "miscount":
        words = [who, "sd"]
    elif move.report == "ask":
        words = [who, "ask"]
    elif move.player == DEALER:
        words = ["d", "rule", move.report]
    else:
        words = ["d", "rule", move.report, who]
    if move.cards:
        words.append("".join(move.cards))
    if move.count is not None:
        words.append(str(move.count))
    if move.lifted:
        words.append("lifted")
    return " ".join(words)


def format_move(move: Move) -> str:
    """Write a move as the line that ``parse_move`` reads back."""
    who = _NAMES.get(move.player, f"p{move.player + 1}")
    cards = "".join(move.cards)
    if move.verb == Verb.DEAL:
        return f"d db {cards}" if move.player == BOARD else f"d dh {who} {cards}"
    if move.verb == Verb.RUN_TWICE:
        return "d run 2"
    if move.verb == Verb.RULE:
        return _format_report(move, who)
    if move.verb in (Verb.VOID, Verb.UNDO, Verb.KILL):
        return " ".join(["d", move.verb, *(f"p{index + 1}" for index in move.players)])
    if move.verb == Verb.MUCK:
        return f"{who} sm"
    if move.verb == Verb.SHOW:
        return f"{who} sm {cards or '-'}"
    if move.verb in _WITH_AMOUNT:
        return f"{who} {move.verb} {move.amount}"
    return f"{who} {move.verb} {cards}".rstrip()


def amounts_in(line: str) -> list[Decimal]:
    """Return the amounts of a line that may be finer than a whole chip."""
    if "." not in line and "-" not in line:
        return []
    amounts = map(_amount, words_of(line))
    return [amount for amount in amounts if amount is not None]


def _amount(word: str) -> Decimal | None:
    return playable(Decimal(word)) if _AMOUNT.fullmatch(word) else None


def _cards(words: list[str]) -> Cards:
    """Read cards. One whose rank or suit is unknown counts as wholly unknown."""
    text = " ".join(words)
    if "?" in text:
        text = _CARD.sub(lambda card: UNKNOWN if _HALF_KNOWN.fullmatch(card[0]) else card[0], text)
    return parse_cards(text)


def _player(word: str) -> int:
    if found := _PLAYER.fullmatch(word):
        return int(found[1]) - 1
    if word in _NAMED:
        return _NAMED[word]
    raise _unreadable(f"{word!r} is not a player. Write p1, p2 and so on.")


def _chips(word: str, decimals: int) -> int:
    amount = _amount(word)
    if amount is None:
        raise _unreadable(f"{word!r} is not an amount. Write it like 200 or 2.50.")
    return int(amount.scaleb(decimals))


def _unreadable(reason: str) -> Illegal:
    return Illegal("unreadable_action", reason)
