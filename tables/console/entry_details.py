"""Any entry of the log in a line of words, with names for its ids and money for its amounts.

A field is told by its name, so a new kind of entry reads well without a sentence of its own.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime
from typing import Any

from django.utils import timezone

from audit.log.entries import UNREADABLE
from audit.log.kinds import EntryKind
from audit.models import Entry
from payouts.currency import amounts_of, show
from payouts.jackpots import TERMS
from payouts.models import Drawer, Shift, units

from ..rules.games import GAMES
from ..rules.house import Amount
from ..rules.promotions.least_hands import in_words
from ..templatetags.floor import game_name, option_name, signed_money, words
from .captions import describe_answer, describe_case_step
from .names import Names
from .percent import show_percent
from .promotion_captions import promotion_caption
from .tally_captions import tally_caption
from .tournament_captions import tournament_caption

_MOST_LISTED = 20
_RATES = frozenset({"edge", "house_edge", "rake_basis_points", "share"})
_RATES |= {"loser_share", "winner_share", "table_share"}
_AMOUNTS = frozenset(
    {
        *("amount", "average_bet", "cash_in", "cash_out", "counted", "float_cash", "meter"),
        *("max_buy_in", "min_buy_in", "opener", "opening_variance", "pot", "prize", "rake"),
        *("side_bet", "time_charge", "total", "wager", "paid", "due", "loss_limit"),
        *("max_pot", "min_pot", "least_pot", "promotional_drop", "reseed"),
        *("least_stake", "per_hour", "prize_pool"),
        *Drawer.FIGURES,
        *Shift.FIGURES,
        *TERMS,
        *(stake for game in GAMES.values() for stake in game.stakes),
        *(bet.name for game in GAMES.values() if game.bank for bet in game.bank.side_bets),
        *(
            each.name
            for game in GAMES.values()
            for each in game.options
            if isinstance(each, Amount)
        ),
    }
    - _RATES
)
# The fields that hold ids, and what each is the id of.
_IDS = {
    **dict.fromkeys(("cashier", "counted_by", "dealer", "dealers", "emptied_by"), "staff"),
    **dict.fromkeys(("relieves", "signed_by", "skipped", "staff"), "staff"),
    **dict.fromkeys(("player", "kept"), "player"),
    **dict.fromkeys(("table", "tables"), "table"),
    **dict.fromkeys(("device", "kiosk"), "device"),
    **{name: name for name in ("box", "jackpot", "pay_table", "rotation", "service")},
    **dict.fromkeys(("from_pool", "pool", "to_pool"), "pool"),
    "fund": "fund",
    "tournament": "tournament",
}
_MOMENTS = frozenset({"at", "began", "ended", "since", "until"})
_DAYS = frozenset({"day", "first", "last", "from"})
# The fields whose values are the service's own identifiers, and not what somebody typed.
_IDENTIFIERS = frozenset(
    {"cause", "derived", "fields", "hand_class", "kind", "proof", "report", "scopes", "status"}
    | {"action", "irregularity"}
)
# What ``before`` and ``after`` hold, where it is a single value.
_CHANGED: dict[str, str] = {
    EntryKind.MUST_MOVE_SET: "table",
    EntryKind.PLAYER_LIMIT_SET: "loss_limit",
}
_LABELS = {"dispute": "case", "float_cash": "float", "rake_basis_points": "rake"}
# Hashes, and the ids of rows that no page shows by number.
_UNTOLD = frozenset(
    {
        *("checkpoint", "commitment", "count", "digest", "event", "flag", "hash", "identity"),
        *("interest", "note", "payout", "player_import", "randomness", "subject", "webhook"),
        *("claim", "hit", "promotions"),
    }
)
_UNTOLD_OF_A_POSTING = frozenset(
    {"posting", "legs", "at", "day", "table", "game", "dealer", "shift", "kind"}
)


def details(entry: Entry, names: Names | None = None) -> str:
    """Describe an entry's data in a line. ``names`` saves looking the same ones up again."""
    names = names or Names()
    try:
        with amounts_of(_tournament_of_chips(entry, names)):
            return _describe(entry, names)
    except UNREADABLE:
        return "It cannot be read."


def _tournament_of_chips(entry: Entry, names: Names) -> int | None:
    """Return the tournament whose chips an entry's amounts are, unless they are money."""
    if entry.kind == EntryKind.POSTING:
        return units.tournament_of(min(entry.data["legs"]))
    if entry.kind == EntryKind.TABLE_CREATED:
        return entry.data.get("tournament")
    return names.tournament_at(entry.chain)


def _describe(entry: Entry, names: Names) -> str:
    data = entry.data
    if entry.kind == EntryKind.SEAT_ANSWERED:
        return describe_answer(entry)
    if entry.kind == EntryKind.DISPUTE_ADDED:
        return describe_case_step(data)
    if entry.kind == EntryKind.RECORD_VERIFIED:
        return _describe_check(data["faults"], names)
    if (
        told := tally_caption(entry)
        or promotion_caption(entry, names)
        or tournament_caption(entry, names)
    ):
        return told
    if entry.kind == EntryKind.RECORD_HANDS_EXPORTED:
        data = {name: _from_text(text) for name, text in data.items()}
    teller = _Teller(names, changed=_CHANGED.get(entry.kind))
    if entry.kind != EntryKind.POSTING:
        return teller.fields(data)
    parts = [f"{names.account(name)} {signed_money(sum_)}" for name, sum_ in data["legs"].items()]
    more = {name: data[name] for name in data if name not in _UNTOLD_OF_A_POSTING and data[name]}
    parts.append(teller.fields(more))
    return f"{words(data['kind'])} (posting {data['posting']}): {', '.join(filter(None, parts))}"


def _describe_check(faults: list[Mapping[str, Any]], names: Names) -> str:
    if not faults:
        return "The record is whole."
    told = map(names.fault, faults[:_MOST_LISTED])
    return f"It failed. {' '.join(told)}"


def _from_text(text: str) -> object:
    """Return the value of an export's filter, which the log has as text."""
    constants = {"True": True, "False": False, "None": None}
    return int(text) if text.isdecimal() else constants.get(text, text)


class _Teller:
    """Words the fields of one entry."""

    def __init__(self, names: Names, changed: str | None) -> None:
        self.names = names
        self.changed = changed

    def fields(self, data: Mapping[str, Any]) -> str:
        return ", ".join(self._each_field(data))

    def _each_field(self, data: Mapping[str, Any]) -> Iterator[str]:
        # The log sorts its fields by name, which puts these two the wrong way round.
        for name in sorted(data, key=lambda name: name == "after"):
            value = data[name]
            is_change = name in ("before", "after")
            if name in _UNTOLD or (value in (None, "", [], {}) and not is_change):
                continue
            label = _LABELS.get(name) or option_name(name).lower()
            told_as = self.changed if is_change and self.changed else name
            yield f"{label}: {self._value(told_as, value) or 'none'}"

    def _value(self, name: str, value: Any) -> str:
        match value:
            case None:
                return "none"
            case bool():
                return "yes" if value else "no"
            case dict() if name == "chips":
                piles = sorted((int(worth), count) for worth, count in value.items())
                return " + ".join(f"{count} of {show(worth)}" for worth, count in piles)
            case dict():
                return f"({self.fields(value) or 'none'})"
            case list():
                told = [self._value(name, each) for each in value[:_MOST_LISTED]]
                more = len(value) - len(told)
                return "; ".join(told) + (f"; and {more} more" if more else "")
        if name in _IDS:
            return self.names.of(_IDS[name], value) or "not known"
        if isinstance(value, str):
            return self._text(name, value)
        if name in _RATES:
            return f"{show_percent(value)}%"
        return show(value) if name in _AMOUNTS else str(value)

    def _text(self, name: str, text: str) -> str:
        if name == "account":
            return self.names.account(text)
        if name in ("game", "games"):
            return game_name(text)
        if name == "least_hand":
            return in_words(text)
        if name in _IDENTIFIERS:
            return words(text).lower()
        with suppress(ValueError):
            if name in _MOMENTS:
                return f"{timezone.localtime(datetime.fromisoformat(text)):%-d %B %Y, %H:%M}"
            if name in _DAYS:
                return f"{date.fromisoformat(text):%-d %B %Y}"
        return text
