"""The report of comps, which are owed in kind and so are in no report of the books."""

from django.db.models import Q, Sum
from django.db.models.functions import Coalesce

from payouts.models import Player

from ..models import CompLine
from .sheet import Column, Period, Row, Sheet, summed

_COLUMNS = (
    Column("name", "Player", "text"),
    Column("opening", "Opening"),
    Column("earned", "Earned"),
    Column("redeemed", "Redeemed"),
    Column("reversed", "Reversals"),
    Column("closing", "Closing"),
)
_NOTE = (
    "Comps are not cash, and are not in the books. A sitting earns them on the day that it ends. "
    "Closing is opening, plus earned, less redeemed, plus reversals."
)


def by_player(period: Period) -> Sheet:
    """Report the comps of everybody who had some in the period."""
    during = Q(day__gte=period.first)
    sums = (
        CompLine.objects.filter(day__lte=period.last)
        .values(key=Coalesce("player__merged_into", "player"))
        .annotate(
            opening=Sum("amount", filter=~during, default=0),
            earned=Sum("amount", filter=during & Q(kind=CompLine.Kind.EARNED), default=0),
            redeemed=-Sum("amount", filter=during & Q(kind=CompLine.Kind.REDEEMED), default=0),
            reversed=Sum("amount", filter=during & Q(kind=CompLine.Kind.REVERSAL), default=0),
            closing=Sum("amount"),
        )
    )
    rows: list[Row] = [dict(row) for row in sums]
    rows = [row for row in rows if any(row[column.name] for column in _COLUMNS[1:])]
    players = Player.objects.filter(pk__in=[row["key"] for row in rows])
    names = dict(players.values_list("pk", "name"))
    for row in rows:
        row["name"] = names[row["key"]]
    rows.sort(key=lambda row: (-row["closing"], row["key"]))
    return Sheet(_COLUMNS, rows, summed(_COLUMNS, rows), charted=("earned", "redeemed"), note=_NOTE)
