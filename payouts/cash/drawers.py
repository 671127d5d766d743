"""A cashier's drawer: it opens with a counted float, and closes with a blind count.

A supervisor signs for both, and for any cash that moves between the drawer and the vault. The books
have one account for all of the cage's cash, so only a count that is over or short posts.

A kiosk's drawer opens with its first note, and is emptied before it is counted.
"""

from django.db.models import QuerySet, Sum
from django.utils import timezone

from audit import days, signatures
from audit.actors import Actor, Role
from audit.db import sql
from audit.db.lookups import find
from audit.log.journal import CAGE, Journal, journal_of
from audit.log.kinds import EntryKind
from audit.models import SignatureRequest, Staff
from audit.policy import bounds, controls
from audit.policy.permissions import Permission, require
from audit.problems import FORBIDDEN, INVALID

from .. import books
from ..currency import money_refusal, show
from ..models import Drawer, PostingKind
from ..problems import INSUFFICIENT_FUNDS, NO_DRAWER, WRONG_STAGE

Status = Drawer.Status
CASH = books.account_name(books.Kind.CASH, books.CAGE)
CHIPS = books.account_name(books.Kind.CHIPS, books.CAGE)
SHORTAGE = books.account_name(books.Kind.SHORTAGE, books.CAGE)
_DRAWERS_LOCK = 0xD8A3
_NUMBERS_LOCK = 0xD8A4
_KIOSKS_LOCK = 0xD8A5


def find_drawer(number: int) -> Drawer:
    return find(Drawer.objects.all(), number, "drawer")


def unfinished() -> QuerySet[Drawer]:
    """Return the drawers that have yet to be closed, oldest first."""
    return Drawer.objects.exclude(status__in=(Status.CLOSED, Status.CANCELLED)).order_by("pk")


def subject(drawer: Drawer) -> str:
    """Return the subject of the requests about a drawer."""
    return f"drawer:{drawer.pk}"


def title(drawer: Drawer) -> str:
    """Name a drawer by its number and its cashier or kiosk."""
    if drawer.kiosk:
        return f"{drawer}, of {drawer.kiosk_name}"
    cashier = Staff.objects.filter(pk=drawer.cashier or 0).first()
    return f"{drawer}, of {cashier.username}" if cashier else str(drawer)


def open_drawer(actor: Actor, float_cash: int) -> SignatureRequest:
    """Open a drawer with the float that its cashier has counted, for a supervisor to check."""
    require(actor, Permission.HANDLE_CASH)
    bounds.MONEY_OR_NONE.check(float_cash, "A float")
    with journal_of(CAGE, actor) as journal:
        _lock(actor.staff)
        if earlier := unfinished().filter(cashier=actor.staff).first():
            raise WRONG_STAGE(f"Your {earlier} must be counted and signed for first.")
        drawer = _create(journal, actor.staff, Status.OPENING, float_cash)
        return Float.ask(journal, subject(drawer), float_cash, drawer=drawer.pk)


def drawer_for(journal: Journal, cashier: int | None) -> Drawer:
    """Lock and return the drawer that a cashier is working from. Call it before any posting.

    A program that knows nothing of drawers is given an empty one, unless the controls are strict.
    """
    _lock(cashier)
    drawer = Drawer.objects.filter(
        cashier=cashier, status__in=(Status.OPENING, Status.OPEN)
    ).first()
    if not controls.are_strict(journal.actor):
        return drawer or _create(journal, cashier, Status.OPEN, 0)
    if drawer is None:
        raise NO_DRAWER("The cashier has no drawer open. Open one, with its float, first.")
    if drawer.status == Status.OPENING:
        raise NO_DRAWER("A supervisor must first sign for the drawer's float.")
    return drawer


def drawer_of_kiosk(journal: Journal, kiosk: int, name: str) -> Drawer:
    """Lock and return the drawer that a kiosk's notes go into, opening one if it has none."""
    sql.lock(_KIOSKS_LOCK, kiosk)
    drawer = Drawer.objects.filter(kiosk=kiosk, status=Status.OPEN).first()
    return drawer or _create(journal, None, Status.OPEN, 0, kiosk=kiosk, kiosk_name=name)


def empty(actor: Actor, number: int) -> Drawer:
    """Record that a kiosk's box has been taken out. Its next note opens another drawer."""
    require(actor, Permission.COUNT_CASH)
    with journal_of(CAGE, actor) as journal:
        drawer = _locked(number, actor)
        if not drawer.kiosk:
            raise WRONG_STAGE("Only a kiosk's drawer is emptied. A cashier's is just counted.")
        _require_status(drawer, Status.OPEN)
        drawer.status = Status.EMPTIED
        drawer.emptied_by = actor.staff
        drawer.save(update_fields=["status", "emptied_by"])
        journal.write(EntryKind.DRAWER_EMPTIED, {"drawer": number, "emptied_by": actor.staff})
    return drawer


def transfer(actor: Actor, number: int, amount: int, *, to_vault: bool) -> SignatureRequest:
    """Ask to bring cash from the vault into an open drawer, or to send some back."""
    require(actor, Permission.HANDLE_CASH)
    bounds.MONEY.check(amount, "An amount")
    with journal_of(CAGE, actor) as journal:
        drawer = _locked(number, actor)
        if drawer.kiosk:
            raise WRONG_STAGE("Cash leaves a kiosk's drawer only when it is emptied and counted.")
        _require_status(drawer, Status.OPEN)
        if to_vault:
            require_cash(actor, drawer, amount)
        added = -amount if to_vault else amount
        return Transfer.ask(journal, subject(drawer), amount, drawer=number, added=added)


def count(actor: Actor, number: int, cash: int, chips: int) -> SignatureRequest:
    """Enter the count that closes a drawer. It is blind: nothing has said what it should be.

    A supervisor can count for a cashier who has gone. Another then signs.
    """
    require(actor, Permission.COUNT_CASH)
    for amount in (cash, chips):
        bounds.MONEY_OR_NONE.check(amount, "A count")
    with journal_of(CAGE, actor) as journal:
        drawer = _locked(number, actor)
        if drawer.kiosk and drawer.status == Status.OPEN:
            raise WRONG_STAGE("The kiosk is still taking notes into this drawer. Empty it first.")
        if drawer.kiosk and chips:
            raise INVALID("A kiosk takes no chips.")
        _require_status(drawer, Status.OPEN, Status.EMPTIED, Status.RECOUNT)
        if signatures.waiting(subject(drawer)).exists():
            raise WRONG_STAGE("Cash for this drawer waits under To sign. Settle that first.")
        _set_status(drawer, Status.COUNTED)
        return Closing.ask(journal, subject(drawer), cash, drawer=number, cash=cash, chips=chips)


def transfers(drawer: Drawer) -> int:
    """Return the cash that has come into a drawer from the vault, less what has gone back."""
    signed = SignatureRequest.objects.filter(
        subject=subject(drawer), kind=Transfer.kind, signature__given=True
    )
    return sum(request.details["added"] for request in signed)


def expected(drawer: Drawer) -> tuple[int, int]:
    """Return the cash and the chips that a drawer should hold."""
    taken = drawer.transactions.aggregate(
        cash=Sum("cash", default=0), chips=Sum("chips", default=0)
    )
    return drawer.float_cash + transfers(drawer) + taken["cash"], taken["chips"]


def require_cash(actor: Actor, drawer: Drawer, amount: int, *, is_counted: bool = False) -> None:
    """Under strict controls, refuse to take more cash from a drawer than it should hold.

    ``is_counted`` says that its transactions include this one. The refusal gives no total.
    """
    if controls.are_strict(actor) and expected(drawer)[0] < (0 if is_counted else amount):
        sentence = "By its receipts the drawer holds less than {given}. Get cash from the vault."
        raise money_refusal(INSUFFICIENT_FUNDS, sentence, given=amount)


def over_or_short(variance: int) -> str:
    """Word a variance, to follow "is"."""
    if not variance:
        return "right"
    return f"{show(abs(variance))} {'over' if variance > 0 else 'short'}"


class _OnADrawer(signatures.Act):
    """The base of the acts about one drawer. Its cashier, or whoever emptied it, never signs."""

    @property
    def drawer(self) -> Drawer:
        return find_drawer(self.details["drawer"])

    def involved(self) -> list[int | None]:
        return [self.drawer.cashier, self.drawer.emptied_by]


class Float(_OnADrawer):
    """The check of the cash that a drawer starts with."""

    kind = "float"

    def summary(self) -> signatures.Summary:
        after = f"It is open, with {show(self.drawer.float_cash)} in cash and no chips."
        return signatures.Summary(f"Float of {title(self.drawer)}", "The drawer is shut.", after)

    def carry_out(self, journal: Journal) -> None:
        _set_status(_locked(self.details["drawer"]), Status.OPEN)

    def give_up(self, journal: Journal) -> None:
        drawer = _locked(self.details["drawer"])
        is_used = drawer.transactions.exists()
        _set_status(drawer, Status.RECOUNT if is_used else Status.CANCELLED)


class Transfer(_OnADrawer):
    """Cash that moves between the vault and a drawer."""

    kind = "drawer_transfer"
    can_be_cancelled = True

    def summary(self) -> signatures.Summary:
        places = ["The cash is in the vault.", "The cash is in the drawer."]
        is_fill = self.details["added"] > 0
        before, after = places if is_fill else reversed(places)
        what = f"Cash {'for' if is_fill else 'from'} {title(self.drawer)}"
        return signatures.Summary(what, before, after)

    def carry_out(self, journal: Journal) -> None:
        """Do nothing more: ``transfers`` adds up those that are signed."""


class Closing(_OnADrawer):
    """The check of a drawer's last count. Only then is it told whether that is over or short."""

    kind = "drawer_count"

    def summary(self) -> signatures.Summary:
        cash, chips = (show(self.details[name]) for name in ("cash", "chips"))
        drawer = self.drawer
        what = f"Count of {title(drawer)}"
        if drawer.kiosk:
            after = f"It is closed, with {cash} in notes."
            return signatures.Summary(what, "The box is out of the kiosk.", after)
        after = f"It is closed, with {cash} in cash and {chips} in chips."
        return signatures.Summary(what, "The drawer is open.", after)

    def carry_out(self, journal: Journal) -> None:
        drawer = _locked(self.details["drawer"])
        cash, chips = expected(drawer)
        cash_variance = self.details["cash"] - cash
        chips_variance = self.details["chips"] - chips
        books.open_accounts([books.Kind.SHORTAGE], books.CAGE)
        legs = {
            CASH: -cash_variance,
            CHIPS: -chips_variance,
            SHORTAGE: cash_variance + chips_variance,
        }
        books.post(journal, PostingKind.DRAWER_VARIANCE, legs)
        figures = {
            "cash": self.details["cash"],
            "chips": self.details["chips"],
            "cash_variance": cash_variance,
            "chips_variance": chips_variance,
        }
        day = days.today()
        Drawer.objects.filter(pk=drawer.pk).update(
            status=Status.CLOSED, closed_at=timezone.now(), day=day, **figures
        )
        journal.write(EntryKind.DRAWER_CLOSED, {"drawer": drawer.pk, "day": str(day)} | figures)

    def outcome(self) -> str:
        drawer = self.drawer
        cash, chips = (over_or_short(n or 0) for n in (drawer.cash_variance, drawer.chips_variance))
        if drawer.kiosk:
            return f"The cash is {cash}."
        return f"The cash is {cash}, and the chips are {chips}."

    def give_up(self, journal: Journal) -> None:
        _set_status(_locked(self.details["drawer"]), Status.RECOUNT)


def _lock(cashier: int | None) -> None:
    """Lock a cashier's drawers, including one that is not there yet."""
    sql.lock(_DRAWERS_LOCK, cashier or 0)


def _locked(number: int, actor: Actor | None = None) -> Drawer:
    """Lock and return a drawer. A cashier may have only their own, or a kiosk's."""
    drawer = find_drawer(number)
    if drawer.kiosk:
        sql.lock(_KIOSKS_LOCK, drawer.kiosk)
    elif actor and actor.role == Role.CASHIER and drawer.cashier != actor.staff:
        raise FORBIDDEN(f"Drawer {number} is another cashier's.")
    else:
        _lock(drawer.cashier)
    drawer.refresh_from_db()
    return drawer


def _create(
    journal: Journal, cashier: int | None, status: Status, float_cash: int, **of_kiosk: int | str
) -> Drawer:
    sql.lock(_NUMBERS_LOCK)  # So that drawers commit in the order of their ids.
    opened = {"cashier": cashier, "float_cash": float_cash} | of_kiosk
    drawer = Drawer.objects.create(status=status, opened_at=timezone.now(), **opened)
    journal.write(EntryKind.DRAWER_OPENED, {"drawer": drawer.pk} | opened)
    return drawer


def _require_status(drawer: Drawer, *allowed: Status) -> None:
    if drawer.status not in allowed:
        raise WRONG_STAGE(f"Drawer {drawer.pk} is not open: {drawer.get_status_display().lower()}.")


def _set_status(drawer: Drawer, status: Status) -> None:
    drawer.status = status
    drawer.save(update_fields=["status"])
