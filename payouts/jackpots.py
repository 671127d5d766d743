"""Progressive jackpots: their meters, and the payouts that wait for a supervisor.

A meter is its own account plus one account for each table that feeds it. An ordinary hand adds only
to its table's, so it takes no shared lock. A hit takes the jackpot's lock, and draws on the first.
"""

from typing import Any

from django.db.models import Q, Sum

from audit.actors import Actor
from audit.db.lookups import find, require_free_name
from audit.log import entries
from audit.log.journal import CAGE, SETUP, Journal, journal_of
from audit.log.kinds import EntryKind
from audit.policy import bounds
from audit.policy.permissions import Permission, may, require

from . import books, cage
from .books import Kind, account_name
from .models import Account, Jackpot, Payout, PostingKind
from .players import account_of
from .problems import WRONG_STAGE

TERMS = (
    "name",
    "stake",
    "share",
    "seed",
    "four_of_a_kind",
    "full_house",
    "flush",
    "approval_above",
)


def find_jackpot(number: int, *, lock: bool = False) -> Jackpot:
    return find(Jackpot.objects.all(), number, "jackpot", lock=lock)


def meter_account(jackpot: int) -> str:
    """Return the name of a jackpot's own account, on which a hit draws."""
    return account_name(Kind.METER, jackpot)


def feed_account(jackpot: int, table: int | str) -> str:
    """Return the name of the account that holds what one table has added to a jackpot."""
    return account_name(Kind.CONTRIBUTION, f"{jackpot}-{table}")


def open_feed(jackpot: int, table: int) -> None:
    """Open the account through which a table adds to a jackpot."""
    books.open_accounts([Kind.CONTRIBUTION], f"{jackpot}-{table}")


def meter(jackpot: int) -> int:
    """Return a jackpot's present amount: its own account plus every table's."""
    parts = Q(name=meter_account(jackpot)) | Q(name__startswith=feed_account(jackpot, ""))
    total: int = Account.objects.filter(parts).aggregate(total=Sum("balance"))["total"]
    return total


def add_jackpot(actor: Actor, **terms: Any) -> Jackpot:
    """Create a jackpot with the given ``TERMS``, and seed its meter from the house."""
    require(actor, Permission.SET_UP_JACKPOTS)
    _check_terms(terms)
    with journal_of(SETUP, actor) as journal:
        journal.lock()
        require_free_name(Jackpot.objects.all(), terms["name"], "jackpot")
        jackpot = Jackpot.objects.create(**terms)
        books.open_accounts([Kind.METER], jackpot.pk)
        owner = f"jackpot-{jackpot.pk}"
        books.open_accounts([Kind.HOUSE], owner)
        journal.write(EntryKind.JACKPOT_ADDED, {"jackpot": jackpot.pk} | terms)
        legs = {
            meter_account(jackpot.pk): jackpot.seed,
            account_name(Kind.HOUSE, owner): -jackpot.seed,
        }
        books.post(journal, PostingKind.SEED, legs)
    return jackpot


def change_jackpot(actor: Actor, number: int, **terms: Any) -> None:
    """Change some of a jackpot's terms. The meter stays as it is."""
    require(actor, Permission.SET_UP_JACKPOTS)
    _check_terms(terms)
    with journal_of(SETUP, actor) as journal:
        jackpot = find_jackpot(number, lock=True)
        journal.lock()
        after = {name: value for name, value in terms.items() if value != getattr(jackpot, name)}
        if "name" in after:
            require_free_name(Jackpot.objects.all(), after["name"], "jackpot")
        if after:
            before = {name: getattr(jackpot, name) for name in after}
            Jackpot.objects.filter(pk=number).update(**after)
            journal.write(
                EntryKind.JACKPOT_CHANGED, {"jackpot": number, "before": before, "after": after}
            )


def _check_terms(terms: dict[str, Any]) -> None:
    """Refuse any term whose number is out of its range."""
    ranges = {"stake": bounds.MONEY, "share": bounds.JACKPOT_SHARE}
    for name, value in terms.items():
        if name != "name":
            ranges.get(name, bounds.MONEY_OR_NONE).check(value, name)


def hold(journal: Journal, jackpot: Jackpot, **details: Any) -> str:
    """Open a payout that waits, and give the account that holds its money."""
    payout = Payout.objects.create(jackpot=jackpot, **details)
    books.open_accounts([Kind.PAYOUT], payout.pk)
    data = {"payout": payout.pk} | {name: details[name] for name in ("seat", "player", "amount")}
    journal.write(EntryKind.JACKPOT_HELD, data, hand=payout.hand)
    return account_name(Kind.PAYOUT, payout.pk)


def sign_payout(actor: Actor, number: int) -> Payout:
    """Take a held prize through its next stage: approval, or payment in cash.

    A supervisor's approval pays a player's account. A guest then goes to the cashier.
    """
    require(actor, Permission.SIGN_PAYOUTS)
    with journal_of(CAGE, actor) as journal:
        payout = find(Payout.objects.all(), number, "payout", lock=True)
        # The row could have been edited. The log could not.
        held = entries.of_hand(payout.hand, EntryKind.JACKPOT_HELD)
        payout.player = next(
            entry.data["player"] for entry in held if entry.data["payout"] == number
        )
        if payout.paid:
            raise WRONG_STAGE(f"Payout {number} has been paid.")
        in_cash = payout.approved_by is not None
        if not may(actor, Permission.HANDLE_CASH if in_cash else Permission.APPROVE_PRIZES):
            due = "the cashier" if in_cash else "a supervisor"
            raise WRONG_STAGE(f"Payout {number} waits for {due}.")
        if not in_cash:
            payout.approved_by = actor.staff
            journal.write(EntryKind.JACKPOT_APPROVED, {"payout": number}, hand=payout.hand)
        payout.paid = bool(payout.player) or in_cash
        if payout.paid:
            payee = account_of(payout.player) if payout.player else cage.CASH
            legs = {account_name(Kind.PAYOUT, number): -payout.amount, payee: payout.amount}
            books.post(
                journal, PostingKind.JACKPOT_PAID, legs, hand=payout.hand, player=payout.player
            )
        payout.save()
    return payout
