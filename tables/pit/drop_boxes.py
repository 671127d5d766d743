"""The count room: a drop leaves its table in a numbered box, and two other people count it."""

from django.db.models import QuerySet

from audit import days, signatures
from audit.actors import Actor
from audit.db.lookups import find
from audit.identity.independence import why_not_independent
from audit.log.journal import CAGE, Journal, journal_of
from audit.log.kinds import EntryKind
from audit.models import SignatureRequest
from audit.policy import bounds
from audit.policy.permissions import Permission, require
from audit.problems import NAME_TAKEN, NOT_INDEPENDENT
from payouts import books
from payouts.books import Kind
from payouts.cash.drawers import over_or_short
from payouts.currency import show
from payouts.models import DropBox, PostingKind, Shift
from payouts.problems import WRONG_STAGE

from ..gameplay.advance import at_table
from ..state.table_state import TableState, find_table
from . import shifts


def find_box(number: int, *, lock: bool = False) -> DropBox:
    return find(DropBox.objects.all(), number, "drop box", lock=lock)


def uncounted() -> QuerySet[DropBox]:
    """Return the boxes that are sealed, oldest first."""
    return DropBox.objects.filter(counted=None).order_by("pk")


def waiting_count(box: DropBox) -> SignatureRequest | None:
    """Return the count of a box that waits for its second signature, if one does."""
    return signatures.waiting(_subject(box)).first()


def require_empty(label: str) -> None:
    """Refuse the number of a box that holds an earlier drop."""
    if uncounted().filter(label=label).exists():
        raise NAME_TAKEN(f"Box {label} is sealed, and has not been counted. Check the number.")


def seal(state: TableState, label: str, dealer: int, shift: Shift | None) -> None:
    """Take the table's cash away in a box, at what the books say it is."""
    require_empty(label)
    facts = {"label": label, "dealer": dealer, "recorded": shifts.recorded_drop(state)}
    box = DropBox.objects.create(table=state.table.pk, shift=shift, sealed_at=state.now, **facts)
    books.open_accounts([Kind.CASH], f"box-{box.pk}")
    state.journal.write(EntryKind.BOX_SEALED, {"box": box.pk, "shift": box.shift_id} | facts)
    legs = {state.account(Kind.CASH): box.recorded, _account(box): -box.recorded}
    state.post(PostingKind.DROP_BOXED, legs)


def count(actor: Actor, number: int, cash: int) -> SignatureRequest:
    """Enter a blind count of a box, for a second person to count again and sign."""
    require(actor, Permission.COUNT_CASH)
    bounds.MONEY_OR_NONE.check(cash, "A count")
    with journal_of(CAGE, actor) as journal:
        box = find_box(number, lock=True)
        if box.counted is not None or waiting_count(box):
            raise WRONG_STAGE(f"Box {box.label} has been counted already.")
        if reason := why_not_independent(actor, box.dealer):
            raise NOT_INDEPENDENT(reason)
        return BoxCount.ask(journal, _subject(box), cash, box=number)


class BoxCount(signatures.Act):
    """The second count of a drop box, which settles the figures of its shift."""

    kind = "box_count"

    @property
    def box(self) -> DropBox:
        return find_box(self.details["box"])

    def involved(self) -> list[int | None]:
        return [self.box.dealer]

    def summary(self) -> signatures.Summary:
        box = self.box
        return signatures.Summary(
            f"Count of {box}, from {find_table(box.table).name}",
            "The box is sealed.",
            f"Its {show(self.request.amount or 0)} goes to the vault. Count it before you sign.",
        )

    def carry_out(self, journal: Journal) -> None:
        cash = self.request.amount or 0
        with at_table(self.box.table, journal.actor) as state:
            box = find_box(self.details["box"], lock=True)
            day = days.day_of(state.now)
            facts = {
                "counted": cash,
                "counted_by": self.request.asked_by,
                "signed_by": journal.actor.staff,
            }
            DropBox.objects.filter(pk=box.pk).update(day=day, **facts)
            state.journal.write(EntryKind.BOX_COUNTED, {"box": box.pk, "day": str(day)} | facts)
            if box.shift:
                shifts.settle(state, box.shift, _account(box), cash)
            else:
                shifts.post_variance(state, _account(box), cash, cash - box.recorded)
                shifts.post_drop(state, _account(box), cash)

    def outcome(self) -> str:
        box = self.box
        told = (
            f"Against the cash recorded, it is {over_or_short((box.counted or 0) - box.recorded)}."
        )
        if box.shift:
            told += f" With its tray, the shift is {over_or_short(box.shift.variance or 0)}."
        return told


def _subject(box: DropBox) -> str:
    return f"box:{box.pk}"


def _account(box: DropBox) -> str:
    return books.account_name(Kind.CASH, f"box-{box.pk}")
