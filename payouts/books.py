"""Double-entry books in whole minor units. Every posting is also an entry in the log."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime
from typing import Any, NamedTuple

from django.utils import timezone

from audit import days
from audit.actors import Actor
from audit.db import sql
from audit.log.journal import Journal, timestamp
from audit.log.kinds import EntryKind
from audit.models import Entry
from audit.policy import bounds

from .currency import money_refusal
from .models import Account, PostingKind
from .problems import BALANCE_LIMIT, INSUFFICIENT_FUNDS

Kind = Account.Kind
# The most that one request may move, and that a deposit or a buy-in may bring a balance to.
MAX_AMOUNT = bounds.MONEY.most
CAGE = "cage"

_ACCOUNT = sql.Columns(Account)
_LOCK = """
    SELECT name, kind, balance FROM payouts_account WHERE name = ANY(%s)
    ORDER BY name FOR NO KEY UPDATE
"""
_PLACE = ("table", "game", "dealer", "shift")
_OF_PLAYERS = (Kind.PLAYER, Kind.SEAT, Kind.STACK)
_POST = """
    WITH posting AS (
        INSERT INTO payouts_posting
            (kind, at, day, hand, staff, "table", game, dealer, shift, leg_count)
        VALUES (%s, %s, %s, %s, %s, %s, coalesce(%s, ''), %s, %s, %s) RETURNING id
    )
    INSERT INTO payouts_leg (posting_id, account_id, amount)
    SELECT id, leg.* FROM posting, unnest(%s::text[], %s::bigint[]) leg
    RETURNING posting_id
"""


def account_name(kind: Kind, owner: int | str) -> str:
    """Return the name of an owner's account of some kind, such as ``player:7``."""
    return f"{kind}:{owner}"


def open_accounts(kinds: Iterable[Kind], owner: int | str) -> None:
    """Open an owner's accounts of these kinds. Those that are open already stay as they are."""
    accounts = (Account(name=account_name(kind, owner), kind=kind) for kind in kinds)
    Account.objects.bulk_create(accounts, ignore_conflicts=True)


def balance_of(name: str) -> int:
    return Account.objects.values_list("balance", flat=True).get(name=name)


def balances_of(names: Iterable[str]) -> dict[str, int]:
    """Return each account's balance by its name, leaving out any that is not open."""
    return dict(Account.objects.filter(name__in=names).values_list("name", "balance"))


def lock_accounts(names: Iterable[str]) -> list[Account]:
    """Lock and return accounts, in order of name so that two postings cannot deadlock."""
    return [_ACCOUNT.load(row) for row in sql.run(_LOCK, [list(names)])]


class Posted(NamedTuple):
    """A new posting's number, and the new balance of each account that it changed."""

    number: int
    balances: dict[str, int]


def post(
    journal: Journal,
    kind: PostingKind,
    legs: Mapping[str, int],
    *,
    hand: int | None = None,
    actor: Actor | None = None,
    **about: int | None,
) -> dict[str, int]:
    """Move money between accounts, and give the new balance of each that changed.

    ``about`` names what else it concerns, such as a player or a case. Legs of zero post nothing.
    """
    if not any(legs.values()):
        return {}
    return write_posting(journal, kind, legs, about, hand=hand, actor=actor).balances


def write_posting(
    journal: Journal,
    kind: PostingKind,
    legs: Mapping[str, int],
    about: Mapping[str, int | str | None],
    *,
    hand: int | None = None,
    actor: Actor | None = None,
) -> Posted:
    """Write a posting that moves some money, and log it.

    The checks here are for a clear refusal. The database makes them again, for safety.
    """
    legs = {name: amount for name, amount in sorted(legs.items()) if amount}
    balances = {}
    for account in lock_accounts(legs):
        balances[account.name] = account.balance + legs[account.name]
        if account.kind in _OF_PLAYERS and balances[account.name] < 0:
            # A dealer may ask for a buy-in, but is not told what the player has.
            holder = "account" if account.kind == Kind.PLAYER else "stack"
            raise money_refusal(
                INSUFFICIENT_FUNDS,
                f"The {holder} does not cover {{given}}.",
                given=-legs[account.name],
            )
    now = timezone.now()
    day = days.day_of(now)
    place = journal.place()
    staff = (actor or journal.actor).staff
    columns = [str(kind), now, day, hand, staff, *map(place.get, _PLACE), len(legs)]
    inserted = sql.run(_POST, [*columns, list(legs), list(legs.values())])
    (number,) = inserted[0]
    data = {"posting": number, "kind": kind, "legs": legs, "at": timestamp(now), "day": str(day)}
    journal.write(EntryKind.POSTING, data | place | dict(about), hand=hand, actor=actor)
    return Posted(number, balances)


def posting_columns(entry: Entry) -> dict[str, Any]:
    """Return the columns that a posting's row should have, from its entry in the log."""
    data = entry.data
    return {name: data.get(name) for name in ("kind", *_PLACE)} | {
        "game": data.get("game", ""),
        "at": datetime.fromisoformat(data["at"]),
        "day": date.fromisoformat(data["day"]),
        "hand": entry.hand,
        "staff": entry.content["actor"].get("staff"),
    }


def check_ceiling(balance: int) -> None:
    """Refuse a balance above ``MAX_AMOUNT``."""
    if balance > MAX_AMOUNT:
        raise money_refusal(
            BALANCE_LIMIT, "That would bring the balance above {most}.", most=MAX_AMOUNT
        )
