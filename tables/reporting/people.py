"""The reports about people: players' ratings, large cash, and what staff have overridden."""

from collections import Counter, defaultdict
from datetime import timedelta

from django.db.models import Avg, Count, Q, Sum
from django.utils import timezone

from audit.log.kinds import EntryKind
from audit.models import HandRecord, HandSeat, LogIndex, Staff
from payouts.models import CageTransaction, CashTotal, Leg, Player

from ..models import Sitting
from ..wagers.loss_limits import GAMING_POSTINGS
from .sheet import Column, Period, Row, Sheet, summed
from .theoretical_win import against_the_bank, expectations

_EXCEPTIONS = {
    EntryKind.FLOOR_VOIDED: Column("voids", "Hands voided", "count"),
    EntryKind.FLOOR_OVERRULED: Column("overrulings", "Overrulings", "count"),
    EntryKind.FLOOR_KILLED: Column("kills", "Hands killed", "count"),
    EntryKind.HAND_CORRECTED: Column("corrections", "Corrections", "count"),
    EntryKind.SEAT_RECOUNTED: Column("recounts", "Recounts", "count"),
    EntryKind.SEAT_TIP_UNDONE: Column("tips_undone", "Tips undone", "count"),
    EntryKind.SLIP_VOIDED: Column("slips_voided", "Slips voided", "count"),
    EntryKind.PLAYER_PIN_RESET: Column("pin_resets", "PINs reset", "count"),
}
_RATING_NOTE = (
    "Both wins are the house's. In theory it wins the exact edge on each ante, and a player's "
    "share of the rake and time charges. A bet is an ante, or all that went into one pot."
)


def ratings(period: Period, player: int | None = None) -> Sheet:
    """Report each player's time, bets and actual and theoretical loss, or only one player's."""
    whose = Q(player=player) if player else Q(player__isnull=False)
    records = HandRecord.objects.filter(day__range=period.days).exclude(status="void")
    seats = HandSeat.objects.filter(whose, record__in=records).order_by()
    expected = expectations(seats.filter(record__in=against_the_bank(records)), "player")
    sittings = Sitting.objects.filter(
        whose, Q(ended=None) | Q(ended__gte=period.start), began__lt=period.end
    )
    time = defaultdict[int, timedelta](timedelta)
    owners = {}  # The player of each seat's account.
    lost = Counter[int]()
    for sitting in sittings:
        owners[sitting.account_id] = sitting.player_id
        until = min(sitting.ended or timezone.now(), period.end)
        time[sitting.player_id] += until - max(sitting.began, period.start)
    played = Leg.objects.filter(
        account__in=sittings.values("account"),
        posting__day__range=period.days,
        posting__kind__in=GAMING_POSTINGS,
    )
    for account, net in played.values_list("account").annotate(Sum("amount")):
        lost[owners[account]] -= net
    names = dict(Player.objects.filter(pk__in=time).values_list("pk", "name"))
    rated = seats.values_list("player").annotate(
        hands=Count("pk"), bet=Avg("wager", filter=Q(wager__gt=0), default=0), charged=Sum("paid")
    )
    rows = [
        {
            "key": key,
            "name": names.get(key),
            "hours": round(time[key] / timedelta(hours=1), 2),
            "hands": hands,
            "average_bet": round(bet),
            "actual": lost[key],
            "theoretical": round(expected[key].win) + paid,
        }
        for key, hands, bet, paid in rated
        if key
    ]
    columns = [
        Column("name", "Player", "text"),
        Column("hours", "Hours seated", "rate"),
        Column("hands", "Hands", "count"),
        Column("average_bet", "Average bet"),
        Column("actual", "Actual win"),
        Column("theoretical", "Theoretical win"),
    ]
    rows.sort(key=lambda row: (-row["theoretical"], row["key"]))
    totals = summed(columns, rows) | {"average_bet": None}
    return Sheet(columns, rows, totals, charted=("theoretical", "actual"), note=_RATING_NOTE)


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
    dealt = HandRecord.objects.filter(day__range=period.days, dealer__isnull=False)
    by_dealer = dealt.values_list("dealer").annotate(
        void=Count("pk", filter=Q(status="void")),
        undone=Count("pk", filter=Q(irregularities__contains=["undo"])),
    )
    for dealer, void, undone in by_dealer:
        found[dealer or 0] |= {"void_deals": void, "undos": undone}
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
    counted = [
        Column("void_deals", "Void deals", "count"),
        Column("undos", "Hands with an undo", "count"),
        *_EXCEPTIONS.values(),
        Column("reversals", "Reversals", "count"),
        Column("unchecked", "Withdrawals with no proof", "count"),
    ]
    columns = [Column("name", "Employee", "text"), *counted]
    zeros = {column.name: 0 for column in counted}
    names = dict(Staff.objects.values_list("pk", "username"))
    rows = [
        {"key": key, "name": names.get(key, "The system")} | zeros | row
        for key, row in sorted(found.items())
        if any(row.values())
    ]
    return Sheet(columns, rows, summed(columns, rows))
