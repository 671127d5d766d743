"""Checking the books: as the log tells them, and as the database holds them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import Count, F, Model, Value
from django.db.models.functions import Concat

from audit.log.kinds import EntryKind
from audit.models import Entry
from audit.verification import MOST_FAULTS, Check, Fault

from .books import posting_columns
from .cash import drawers, large_cash
from .models import (
    FIRST_GAME,
    NEVER_OVERDRAWN,
    Account,
    CageTransaction,
    CashNote,
    Drawer,
    DropBox,
    Leg,
    Payout,
    PayTable,
    PayTableRefusal,
    Posting,
    Shift,
    Slip,
    TaxFlag,
    units,
)


@dataclass
class _Balances:
    by_account: Counter[str] = field(default_factory=Counter)


@dataclass
class _Seen:
    count: int = 0


class LoggedBooks(Check):
    """The check that the log's postings each sum to zero, and leave no account overdrawn.

    An empty account is forgotten, so memory follows those in use.
    """

    def __init__(self) -> None:
        self.memory: _Balances = _Balances()

    @property
    def balances(self) -> Counter[str]:
        """Each account's balance after the entries that have been seen."""
        return self.memory.by_account

    def see(self, position: int | None, entry: Entry) -> Iterable[Fault]:
        if entry.kind != EntryKind.POSTING:
            return ()
        legs = entry.data["legs"]
        for account, amount in legs.items():
            self.balances[account] += amount
            if not self.balances[account]:
                del self.balances[account]
        if len(set(map(units.tournament_of, legs))) > 1:
            return [Fault(str(entry), "It mixes a tournament's chips with money, or with others.")]
        return [Fault(str(entry), "Its legs do not sum to zero.")] if sum(legs.values()) else ()

    def finish(self) -> Iterator[Fault]:
        for account, balance in self.balances.items():
            if balance < 0 and account.partition(":")[0] in NEVER_OVERDRAWN:
                yield Fault(f"account {account}", f"The log leaves it overdrawn, at {balance}.")


class _LoggedPosting(NamedTuple):
    entry: Entry
    number: int
    columns: dict[str, Any]


class StoredBooks(Check):
    """The check that the stored postings, legs and balances are those that the log gives."""

    def __init__(self, logged: LoggedBooks) -> None:
        self.logged = logged
        self.memory: _Seen = _Seen()
        self.due: list[_LoggedPosting] = []

    def see(self, position: int | None, entry: Entry) -> Iterable[Fault]:
        if entry.kind == EntryKind.POSTING:
            number = int(entry.data["posting"])
            self.due.append(_LoggedPosting(entry, number, posting_columns(entry)))
        return ()

    def end_batch(self) -> Iterator[Fault]:
        due = self.due
        self.due = []
        numbers = [posting.number for posting in due]
        legs = defaultdict(list)
        postings = Posting.objects.in_bulk(numbers)
        rows = Leg.objects.filter(posting__in=numbers).values_list("posting", "account", "amount")
        for number, account, amount in rows:
            legs[number].append((account, amount))
        for entry, number, columns in due:
            stored = postings.pop(number, None)
            if stored is None:
                yield Fault(str(entry), f"Its posting, {number}, is missing from the books.")
                continue
            self.memory.count += 1
            same = all(getattr(stored, name) == value for name, value in columns.items())
            if not same or sorted(legs[number]) != sorted(entry.data["legs"].items()):
                yield Fault(str(entry), f"Posting {number} in the books differs from this entry.")

    def finish(self) -> Iterator[Fault]:
        if (extra := Posting.objects.count() - self.memory.count) > 0:
            yield Fault("the books", f"They have postings that are not in the log: {extra}.")
        miscounted = Posting.objects.annotate(found=Count("legs")).exclude(found=F("leg_count"))
        for posting in miscounted[:MOST_FAULTS]:
            yield Fault(str(posting), f"It has {posting.found} legs, not {posting.leg_count}.")
        misfiled = Account.objects.exclude(name__startswith=Concat("kind", Value(":")))
        for account in misfiled[:MOST_FAULTS]:
            yield Fault(f"account {account}", f"It is filed as {account.kind}.")
        logged = dict(self.logged.balances)
        balances = Account.objects.exclude(balance=0).values_list("name", "balance")
        for name, balance in balances.iterator():
            due = logged.pop(name, 0)
            if balance != due:
                yield Fault(
                    f"account {name}", f"The balance is {balance}, but the log gives {due}."
                )
        for name, due in logged.items():
            yield Fault(f"account {name}", f"The balance is 0, but the log gives {due}.")


class _LoggedRow(NamedTuple):
    """How one kind of entry describes a row."""

    model: type[Model]
    key: str  # The member of the entry that names the row.
    fields: tuple[str, ...]  # Those that the row must match.
    if_logged: tuple[str, ...] = ()  # Those that have their default unless the entry has them.


class StoredRows(Check):
    """The check that the rows which money and reports rest on still say what was logged."""

    LOGGED: dict[str, _LoggedRow] = {
        EntryKind.JACKPOT_HELD: _LoggedRow(
            Payout, key="payout", fields=("player", "seat", "amount")
        ),
        EntryKind.PAY_TABLE_ADDED: _LoggedRow(
            PayTable, key="pay_table", fields=("name", "version", "pays")
        ),
        EntryKind.PAY_TABLE_REFUSED: _LoggedRow(PayTableRefusal, "pay_table", ("reason",)),
        EntryKind.DRAWER_OPENED: _LoggedRow(
            Drawer, "drawer", ("cashier", "float_cash"), ("kiosk", "kiosk_name")
        ),
        EntryKind.DRAWER_EMPTIED: _LoggedRow(Drawer, "drawer", ("emptied_by",)),
        EntryKind.DRAWER_CLOSED: _LoggedRow(Drawer, "drawer", (*Drawer.FIGURES, "day")),
        EntryKind.BOX_SEALED: _LoggedRow(DropBox, "box", ("label", "shift", "dealer", "recorded")),
        EntryKind.BOX_COUNTED: _LoggedRow(
            DropBox, "box", ("counted", "counted_by", "signed_by", "day")
        ),
        EntryKind.CASH_NOTED: _LoggedRow(
            CashNote, "note", (*large_cash.NOTED, "day"), ("kiosk_drawer",)
        ),
        EntryKind.PRIZE_FLAGGED: _LoggedRow(
            TaxFlag, "flag", ("day", "table", "seat", "player", "wager", "prize"), ("tournament",)
        ),
        EntryKind.SLIP_REQUESTED: _LoggedRow(Slip, key="slip", fields=("kind", "chips", "amount")),
        EntryKind.COUNT_SHIFT_OPENED: _LoggedRow(
            Shift, key="shift", fields=("opener", "opening_variance")
        ),
        EntryKind.COUNT_SHIFT_CLOSED: _LoggedRow(
            Shift, key="shift", fields=(*Shift.FIGURES, "day")
        ),
    }

    def see(self, position: int | None, entry: Entry) -> Iterable[Fault]:
        if entry.kind not in self.LOGGED:
            return ()
        model, key, names, if_logged = self.LOGGED[entry.kind]
        logged = {name: entry.data["after" if name == "pays" else name] for name in names}
        for name in if_logged:
            logged[name] = entry.data.get(name, model().serializable_value(name))
        if model is PayTable:
            logged["game"] = entry.data.get("game", FIRST_GAME)
        if model._default_manager.filter(pk=entry.data[key], **logged).exists():
            return ()
        return [Fault(f"{key} {entry.data[key]}", f"It is not as {entry} has it.")]


class Drawers(Check):
    """The check that each transaction is in the drawer that the log says, and counts add up."""

    def __init__(self) -> None:
        self.memory: _Seen = _Seen()

    def see(self, position: int | None, entry: Entry) -> Iterable[Fault]:
        if entry.kind == EntryKind.DRAWER_CLOSED:
            return self._check_count(entry)
        if entry.kind != EntryKind.POSTING or "drawer" not in entry.data:
            return ()
        self.memory.count += 1
        data = entry.data
        logged = {
            name: data[name]
            for name in ("drawer", "player", "proof", "identity", "reverses", "request")
        }
        logged["cash"] = -data["legs"].get(drawers.CASH, 0)
        logged["chips"] = -data["legs"].get(drawers.CHIPS, 0)
        if CageTransaction.objects.filter(pk=data["posting"], **logged).exists():
            return ()
        return [Fault(f"receipt {data['posting']}", f"It is not as {entry} has it.")]

    def _check_count(self, entry: Entry) -> Iterable[Fault]:
        data = entry.data
        drawer = Drawer.objects.filter(pk=data["drawer"], status=Drawer.Status.CLOSED).first()
        due = (data["cash"] - data["cash_variance"], data["chips"] - data["chips_variance"])
        if drawer and drawers.expected(drawer) == due:
            return ()
        return [Fault(f"drawer {data['drawer']}", f"It does not add up to what {entry} found.")]

    def finish(self) -> Iterator[Fault]:
        if (extra := CageTransaction.objects.count() - self.memory.count) > 0:
            yield Fault("the cage", f"It has receipts that are not in the log: {extra}.")
