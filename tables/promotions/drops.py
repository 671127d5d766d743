"""The promotional drop at a table: whether it takes one, and posting and logging it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from payouts.currency import money_refusal

from ..models import Table
from ..problems import OUT_OF_RANGE
from ..rules.promotions.drop import split_drop
from ..rules.promotions.terms import GAMES, Drop
from ..rules.terms import Terms
from . import accounts, funds


def drop_at(table: Table, game: str | None = None) -> Drop | None:
    """Return the terms of a table's drop, if it takes one in a game: by default, its present."""
    if table.promotional_drop and not table.is_rated and (game or table.game) in GAMES:
        return Drop(**table.promotional_drop)
    return None


def with_drop(table: Table, terms: Terms) -> Terms:
    """Return the terms of a new hand, with the table's drop if it has one."""
    drop = drop_at(table, terms.variant)
    return replace(terms, promotional_drop=drop) if drop else terms


def check_entered(given: int, due: int) -> None:
    """Refuse a drop that a dealer says was taken, unless it is the one that is due, or nothing."""
    if given and not due:
        raise OUT_OF_RANGE("No promotional drop is taken from this hand.")
    if given not in (0, due):
        reason = "The promotional drop is {due} or nothing, not {given}."
        raise money_refusal(OUT_OF_RANGE, reason, due=due, given=given)


def as_logged(version: int | None, amount: int) -> dict[str, Any]:
    """Return what a hand's entry says of its drop: nothing at all, if it had none."""
    if not amount:
        return {}
    parts = split_drop(funds.terms_of(version), amount)
    pools = [{"pool": pool, "amount": part} for pool, part in parts.items()]
    return {"promotional_drop": amount, "pools": pools}


def as_closed(drop: Drop | None, amount: int) -> dict[str, Any]:
    """Return what a closing entry says of promotions: the version of their terms, and the drop."""
    return {"promotions": drop.version} | as_logged(drop.version, amount) if drop else {}


def legs_of(logged: Mapping[str, Any], table: int) -> dict[str, int]:
    """Return what the drop in a hand's entry adds to each of its table's accounts."""
    pools = logged.get("pools", ())
    return {accounts.of_feed(each["pool"], table): each["amount"] for each in pools}


def legs_between(before: Mapping[str, Any], after: Mapping[str, Any], table: int) -> dict[str, int]:
    """Return the legs that turn the drop in one entry of a hand into that in a later one."""
    old, new = legs_of(before, table), legs_of(after, table)
    changes = {account: new.get(account, 0) - old.get(account, 0) for account in old | new}
    return {account: change for account, change in changes.items() if change}
