"""Fills and credits: chips between the cage and a live table, under three signatures."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db.models import Max, Q, QuerySet

from audit import signatures
from audit.actors import Actor, Role
from audit.db.lookups import find
from audit.identity.independence import require_independent
from audit.log.journal import CAGE, Journal
from audit.log.kinds import EntryKind
from audit.models import SignatureRequest
from audit.policy import controls
from audit.policy.permissions import Permission, require
from audit.problems import FORBIDDEN, INVALID
from payouts import books
from payouts.books import Kind
from payouts.currency import money_refusal
from payouts.models import PostingKind, Shift, Slip
from payouts.problems import INSUFFICIENT_FUNDS, WRONG_STAGE

from ..gameplay.advance import at_table
from ..models import Table
from ..state.table_state import TableState, find_table
from .shifts import VAULT, recorded_tray


def worth(chips: Mapping[int, int]) -> int:
    """Return the value of chips given by denomination. Refuse more than the books can hold."""
    total = sum(denomination * number for denomination, number in chips.items())
    books.check_ceiling(total)
    return total


def as_logged(chips: Mapping[int, int]) -> dict[str, int]:
    """Return chips as they are logged: in order of denomination, without those that number 0."""
    return {str(denomination): number for denomination, number in sorted(chips.items()) if number}


def unfinished() -> QuerySet[Slip]:
    """Return the slips that still wait for a signature, oldest first."""
    return Slip.objects.filter(Q(cashier=None) | Q(dealer=None), void_reason="").order_by("pk")


def request(actor: Actor, table: int, kind: str, chips: Mapping[int, int]) -> Slip:
    """Ask for a fill or a credit. The supervisor's request is the first signature."""
    require(actor, Permission.REQUEST_SLIPS)
    if not worth(chips):
        raise INVALID("A slip needs some chips.")
    with at_table(table, actor) as state:
        state.require_kind(Table.Kind.LIVE, f"A {kind}")
        state.require_cash_game(f"A {kind}")
        _require_shift(state)
        _require_chips(state, kind, worth(chips))
        Journal(CAGE, actor).lock()  # So that the numbers have no gap.
        slip = Slip.objects.create(
            number=1 + Slip.objects.aggregate(last=Max("number", default=0))["last"],
            kind=kind,
            table=table,
            chips=as_logged(chips),
            amount=worth(chips),
            at=state.now,
            supervisor=actor.staff or 0,
        )
        data = {"slip": slip.number, "kind": kind, "chips": slip.chips, "amount": slip.amount}
        state.journal.write(EntryKind.SLIP_REQUESTED, data)
    return slip


def sign(actor: Actor, number: int) -> Slip:
    """Sign a slip, as its cashier or its dealer.

    The chips post as the dealer signs, which is when they enter or leave the tray.
    """
    require(actor, Permission.SIGN_SLIPS)
    with _at_its_table(actor, number) as (state, slip):
        if slip.awaits != actor.role:
            due = f"waits for the {slip.awaits}" if slip.awaits else "needs no more signatures"
            raise WRONG_STAGE(f"Slip {number} {due}.")
        require_independent(actor, slip.supervisor, slip.cashier, slip.dealer)
        setattr(slip, actor.role, actor.staff)
        state.journal.write(EntryKind.SLIP_SIGNED, {"slip": number})
        if actor.role == Role.DEALER:
            state.require_dealer("Signing for chips")
            slip.shift = _require_shift(state)
            _require_chips(state, slip.kind, slip.amount)
            _post(state, slip)
    return slip


def void(actor: Actor, number: int, reason: str) -> Slip:
    """Make a slip void, or ask for that. Its number stays.

    Chips that are on their way stay on the slip until a second supervisor signs that they are
    back. Under strict controls, so do chips that have arrived.
    """
    require(actor, Permission.REQUEST_SLIPS)
    with _at_its_table(actor, number) as (state, slip):
        _require_voidable(state, slip)
        givers = sum(1 for staff in (slip.cashier, slip.dealer) if staff)
        if givers == 1 or (givers and controls.are_strict(actor)):
            if waiting_void(slip):
                raise WRONG_STAGE(f"Voiding slip {number} waits under To sign.")
            Voiding.ask(state.journal, f"slip:{number}", slip.amount, slip=number, reason=reason)
        elif slip.shift and slip.supervisor == actor.staff:
            raise FORBIDDEN("You asked for these chips, so another supervisor must reverse them.")
        else:
            _make_void(state, slip, reason)
    return slip


def waiting_void(slip: Slip) -> SignatureRequest | None:
    """Return the request to void a slip, if one waits."""
    return signatures.waiting(f"slip:{slip.number}").first()


class Voiding(signatures.Act):
    """A second supervisor's word that a slip's chips are back where they came from."""

    kind = "void_slip"

    def summary(self) -> signatures.Summary:
        slip = Slip.objects.get(pk=self.details["slip"])
        source = "cage" if slip.kind == Slip.Kind.FILL else "tray"
        return signatures.Summary(
            f"Voiding {slip} at {find_table(slip.table).name}: {self.details['reason']}",
            f"The chips have left the {source}.",
            f"They are back in the {source}. See them there, before signing.",
        )

    def carry_out(self, journal: Journal) -> None:
        with _at_its_table(journal.actor, self.details["slip"]) as (state, slip):
            _require_voidable(state, slip)
            _make_void(state, slip, self.details["reason"])


def _require_voidable(state: TableState, slip: Slip) -> None:
    if slip.void_reason or slip.shift not in (None, state.table.shift):
        raise WRONG_STAGE(f"Slip {slip.number} is void already, or its shift has been counted.")


def _make_void(state: TableState, slip: Slip, reason: str) -> None:
    """Mark a slip void, and reverse its chips if they have posted."""
    slip.void_reason = reason
    state.journal.write(EntryKind.SLIP_VOIDED, {"slip": slip.number, "reason": reason})
    if slip.shift:
        _post(state, slip, reverse=True)


def _require_chips(state: TableState, kind: str, amount: int) -> None:
    """Under strict controls, refuse a credit of more than the tray should hold.

    The refusal does not say what that is, as the next count is blind.
    """
    if kind != Slip.Kind.CREDIT or not controls.are_strict(state.actor):
        return
    if state.table.is_rated:  # The books learn what its tray has won only at a count.
        return
    if amount > recorded_tray(state, Shift.objects.get(pk=_require_shift(state))):
        sentence = "By the books, the tray holds less than {given}. If it has more, count it first."
        raise money_refusal(INSUFFICIENT_FUNDS, sentence, given=amount)


@contextmanager
def _at_its_table(actor: Actor, number: int) -> Iterator[tuple[TableState, Slip]]:
    """Lock a slip's table, yield its state and the reloaded slip, and save both."""
    slip = find(Slip.objects.all(), number, "slip")
    with at_table(slip.table, actor) as state:
        slip.refresh_from_db()
        yield state, slip
        slip.save()


def _require_shift(state: TableState) -> int:
    """Return the open shift's number, or refuse if there is none."""
    if state.table.shift is None:
        raise WRONG_STAGE("The table has no shift open. Count its opener first.")
    return state.table.shift


def _post(state: TableState, slip: Slip, *, reverse: bool = False) -> None:
    """Post a slip's chips between the vault and the tray, or reverse that posting."""
    into_tray = slip.amount if slip.kind == Slip.Kind.FILL else -slip.amount
    if reverse:
        into_tray = -into_tray
    state.post(
        PostingKind(slip.kind),
        {state.account(Kind.TRAY): -into_tray, VAULT: into_tray},
        slip=slip.number,
    )
