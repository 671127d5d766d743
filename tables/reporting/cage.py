"""The reports of the cage and the count room: drawers, drop boxes, large cash and tax forms."""

from django.db.models import Count, Q, Sum

from audit import days
from audit.models import Staff
from payouts.cash import drawers as cash_drawers
from payouts.identity.details import details_of
from payouts.models import CashNote, Drawer, DropBox, TaxFlag

from ..models import Table, Tournament
from .sheet import Column, Period, Row, Sheet, summed

_DRAWER_NOTE = (
    "A variance below zero is short. A drawer is in the day on which its count was signed."
)
_BOX_NOTE = (
    "A box that is over may be cash that was changed for chips and not recorded: the shift's "
    "variance, under Counts and variances, sets it against the tray."
)
_CASH_NOTE = (
    "Each sum that is large in itself, that a named guest handled, or that leaves a person's day "
    "above the threshold. A sum below zero was reversed. Nothing is filed with anybody."
)


def drawers(period: Period) -> Sheet:
    """Report each drawer that was closed in the period, from its float to its count."""
    staff = _staff_names()
    closed = Drawer.objects.filter(day__range=period.days).annotate(
        cash_in=Sum("transactions__cash", filter=Q(transactions__cash__gt=0), default=0),
        cash_out=-Sum("transactions__cash", filter=Q(transactions__cash__lt=0), default=0),
        reversals=Count("transactions__reverses"),
    )
    figures = [
        Column("float_cash", "Float"),
        Column("transfers", "From the vault"),
        Column("cash_in", "Cash in"),
        Column("cash_out", "Cash out"),
        Column("cash", "Cash counted"),
        Column("cash_variance", "Cash variance"),
        Column("chips", "Chips counted"),
        Column("chips_variance", "Chips variance"),
        Column("reversals", "Reversals", "count"),
    ]
    rows = [
        {column.name: getattr(drawer, column.name, None) for column in figures}
        | {
            "key": drawer.pk,
            "name": f"{_keeper(drawer, staff)}, {days.on_the_clock(drawer.opened_at)}",
            "transfers": cash_drawers.transfers(drawer),
        }
        for drawer in closed.order_by("closed_at")
    ]
    columns = [Column("name", "Drawer", "text"), *figures]
    charted = ("cash_variance", "chips_variance")
    return Sheet(columns, rows, summed(columns, rows), charted=charted, note=_DRAWER_NOTE)


def drop_boxes(period: Period) -> Sheet:
    """Report each drop box that was counted in the period, and who counted it."""
    staff = _staff_names()
    tables = _table_names()
    rows = [
        {
            "key": box.pk,
            "name": f"{box.label}: {tables[box.table]}, {days.on_the_clock(box.sealed_at)}",
            "dealer": staff[box.dealer],
            "counters": f"{staff.get(box.counted_by)} and {staff.get(box.signed_by)}",
            "recorded": box.recorded,
            "counted": box.counted,
            "variance": (box.counted or 0) - box.recorded,
        }
        for box in DropBox.objects.filter(day__range=period.days).order_by("pk")
    ]
    columns = [
        Column("name", "Box", "text"),
        Column("dealer", "Dealer", "text"),
        Column("counters", "Counted by", "text"),
        Column("recorded", "Recorded"),
        Column("counted", "Counted"),
        Column("variance", "Variance"),
    ]
    return Sheet(columns, rows, summed(columns, rows), note=_BOX_NOTE)


def cash_notes(period: Period) -> Sheet:
    """List the large sums of cash, of players and guests alike."""
    staff = _staff_names()
    tables = _table_names()
    notes = CashNote.objects.filter(day__range=period.days).select_related(
        "player", "identity", "kiosk_drawer"
    )
    rows = [
        {
            "key": note.pk,
            "name": _whose(note),
            "when": days.on_the_clock(note.at),
            "where": _where(note, tables),
            "staff": staff.get(note.staff, ""),
            "document": _document(note),
            "cash_in": note.cash_in,
            "cash_out": note.cash_out,
            "flag": _flag(note),
        }
        for note in notes.order_by("pk")
    ]
    texts = {"name": "Who", "when": "When", "where": "Where", "staff": "By", "document": "Document"}
    columns = [
        *(Column(name, label, "text") for name, label in texts.items()),
        Column("cash_in", "Cash in"),
        Column("cash_out", "Cash out"),
        Column("flag", "That day", "text"),
    ]
    return Sheet(columns, rows, summed(columns, rows), note=_CASH_NOTE)


def tax_forms(period: Period) -> Sheet:
    """List the prizes that need a tax form."""
    tables = _table_names()
    tournaments = dict(Tournament.objects.values_list("pk", "name"))
    flags = TaxFlag.objects.filter(day__range=period.days).select_related("player")
    rows: list[Row] = [
        {
            "key": flag.pk,
            "name": flag.player.name if flag.player else "A guest",
            "day": str(flag.day),
            "where": tournaments.get(flag.tournament or 0)
            or f"{tables[flag.table]}, seat {flag.seat}, hand {flag.hand}",
            "wager": flag.wager,
            "prize": flag.prize,
        }
        for flag in flags.order_by("pk")
    ]
    columns = [
        Column("name", "Winner", "text"),
        Column("day", "Gaming day", "text"),
        Column("where", "Where", "text"),
        Column("wager", "Wager"),
        Column("prize", "Prize"),
    ]
    return Sheet(columns, rows, summed(columns, rows), note="Nothing is filed with anybody.")


def _keeper(drawer: Drawer, staff: dict[int | None, str]) -> str:
    return drawer.kiosk_name or staff.get(drawer.cashier, "The system")


def _where(note: CashNote, tables: dict[int | None, str]) -> str:
    if note.kiosk_drawer:
        return note.kiosk_drawer.kiosk_name
    return tables.get(note.table, "The cage")


def _whose(note: CashNote) -> str:
    if note.player:
        return note.player.name
    return f"A guest: {note.identity.guest}" if note.identity and note.identity.guest else "A guest"


def _document(note: CashNote) -> str:
    """Return the document that was shown, or else the one that the player has on record."""
    if note.identity and note.identity.document:
        return note.identity.document
    return details_of(note.player).document if note.player else ""


def _flag(note: CashNote) -> str:
    if not note.flagged:
        return ""
    return "Above the threshold" if note.identified else "Above the threshold, with no document"


def _staff_names() -> dict[int | None, str]:
    return dict(Staff.objects.values_list("pk", "username"))


def _table_names() -> dict[int | None, str]:
    return dict(Table.objects.values_list("pk", "name"))
