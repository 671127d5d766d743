"""The reports about people: large cash, and what staff have overridden."""

from collections import Counter, defaultdict

from django.db.models import Count, Q

from audit.log.hand_staff import UNDO
from audit.log.kinds import EntryKind
from audit.models import HandRecord, LogIndex, Staff
from payouts.models import CageTransaction, CashTotal

from ..models import CompLine
from . import dealers
from .sheet import Column, Period, Row, Sheet, summed

_EXCEPTIONS = {
    EntryKind.FLOOR_VOIDED: Column("voids", "Hands voided", "count"),
    EntryKind.FLOOR_OVERRULED: Column("overrulings", "Overrulings", "count"),
    EntryKind.FLOOR_KILLED: Column("kills", "Hands killed", "count"),
    EntryKind.HAND_CORRECTED: Column("corrections", "Corrections", "count"),
    EntryKind.HAND_STRUCK: Column("struck", "Tallies struck out", "count"),
    EntryKind.HAND_RESTATED: Column("restated", "Tallies restated", "count"),
    EntryKind.SEAT_RECOUNTED: Column("recounts", "Recounts", "count"),
    EntryKind.SEAT_TIP_UNDONE: Column("tips_undone", "Tips undone", "count"),
    EntryKind.SLIP_VOIDED: Column("slips_voided", "Slips voided", "count"),
    EntryKind.PLAYER_PIN_RESET: Column("pin_resets", "PINs reset", "count"),
}


def cash_flags(period: Period) -> Sheet:
    """Report the players whose cash in one gaming day was flagged as large."""
    flagged = CashTotal.objects.filter(flagged=True, day__range=period.days)
    rows = [
        {
            "key": total.player_id,
            "name": total.player.name,
            "day": str(total.day),
            "cash_in": total.cash_in,
            "cash_out": total.cash_out,
        }
        for total in flagged.select_related("player").order_by("day", "player")
    ]
    columns = [
        Column("name", "Player", "text"),
        Column("day", "Gaming day", "text"),
        Column("cash_in", "Cash in"),
        Column("cash_out", "Cash out"),
    ]
    return Sheet(columns, rows, note="Guests are in the list of each sum.")


def exceptions(period: Period) -> Sheet:
    """Report how often each employee did something that is allowed, and should be rare."""
    found = defaultdict[int, Row](dict)
    logged = LogIndex.objects.filter(kind__in=_EXCEPTIONS, at__gte=period.start, at__lt=period.end)
    for staff, kind, times in logged.values_list("staff", "kind").annotate(Count("pk")):
        found[staff or 0][_EXCEPTIONS[kind].name] = times
    for name, by_dealer in (("void_deals", _void_deals(period)), ("undos", _undos(period))):
        for dealer, times in by_dealer.items():
            if dealer:
                found[dealer][name] = times
    by_cashier = (
        CageTransaction.objects.filter(posting__day__range=period.days)
        .values_list("posting__staff")
        .annotate(
            reversed=Count("reverses"),
            unchecked=Count("pk", filter=Q(proof=CageTransaction.Proof.NONE)),
        )
    )
    for cashier, reversals, unchecked in by_cashier:
        found[cashier or 0] |= {"reversals": reversals, "unchecked": unchecked}
    of_comps = CompLine.objects.filter(day__range=period.days, kind=CompLine.Kind.REVERSAL)
    put_back = LogIndex.objects.filter(
        kind=EntryKind.TOURNAMENT_UNDONE, at__gte=period.start, at__lt=period.end
    )
    for name, rows_of in (("comp_reversals", of_comps), ("put_back", put_back)):
        for staff, times in rows_of.values_list("staff").annotate(Count("pk")):
            found[staff or 0][name] = times
    counted = [
        Column("void_deals", "Void deals", "count"),
        Column("undos", "Hands with an undo", "count"),
        *_EXCEPTIONS.values(),
        Column("reversals", "Reversals", "count"),
        Column("unchecked", "Withdrawals with no proof", "count"),
        Column("comp_reversals", "Comps reversed", "count"),
        Column("put_back", "Eliminations undone", "count"),
    ]
    columns = [Column("name", "Employee", "text"), *counted]
    zeros = {column.name: 0 for column in counted}
    names = dict(Staff.objects.values_list("pk", "username"))
    rows = [
        {"key": key, "name": names.get(key, "The system")} | zeros | row
        for key, row in sorted(found.items())
        if any(row.values())
    ]
    note = "A void deal or an undo counts for whoever was dealing then. An overruling is no undo."
    return Sheet(columns, rows, summed(columns, rows), note=note)


def _void_deals(period: Period) -> Counter[int | None]:
    """Count the void hands by whoever was dealing when each was made void."""
    void = HandRecord.objects.filter(day__range=period.days, status="void")
    handed_over = dealers.handed_over(period)
    return Counter(
        dealers.dealing_when_void(handed_over[hand]) if hand in handed_over else closer
        for hand, closer in void.values_list("hand", "dealer")
    )


def _undos(period: Period) -> Counter[int | None]:
    """Count the hands in which something was undone while each dealer was dealing."""
    undone = HandRecord.objects.filter(day__range=period.days, irregularities__contains=[UNDO])
    found = Counter[int | None]()
    for staff in dealers.staff_of(undone.values_list("hand", flat=True)).values():
        found.update({each.dealer for each in staff.irregularities if each.kind == UNDO})
    return found
