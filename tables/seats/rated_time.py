"""Rating the people at a rated table: their average bets, and the time that they play for."""

from typing import Any

from audit import days
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require
from payouts.currency import money_refusal

from ..models import RatedTime, Seat, Table
from ..problems import OUT_OF_RANGE, WRONG_LEVEL
from ..state.table_state import TableState
from . import readiness

_TERMS = ("game", "dealer", "shift", "edge", "rounds_per_hour", "average_bet")


def set_average_bet(state: TableState, number: int, amount: int) -> None:
    """Enter a seat's average bet. It holds for the whole sitting, as far as that is today's."""
    require(state.actor, Permission.RATE_PLAYERS)
    state.require_in_charge("Entering an average bet")
    if not state.table.is_rated:
        raise WRONG_LEVEL("An average bet is entered only at a rated table.")
    seat = state.seat(number)
    least, most = state.table.stakes["min_bet"], state.table.stakes["max_bet"]
    if not least <= amount <= most:
        reason = "An average bet here is from {least} to {most}, not {given}."
        raise money_refusal(OUT_OF_RANGE, reason, least=least, most=most, given=amount)
    keep_up(state)  # First, so that any time from an earlier day keeps its figure.
    seat.average_bet = amount
    today = days.day_of(state.now)
    stretches = RatedTime.objects.filter(account=seat.account_id, began__gte=days.start_of(today))
    stretches.update(average_bet=amount)
    data = {"seat": number, "player": seat.player_id, "account": seat.account_id, "amount": amount}
    state.journal.write(EntryKind.SEAT_RATED, data | {"day": str(today)})


def average_bet(state: TableState, seat: Seat) -> int:
    """Return the bet at which a seat is rated: the table's least, until another is entered."""
    least: int = state.table.stakes["min_bet"]
    return seat.average_bet or least


def keep_up(state: TableState) -> None:
    """Give each seat that is playing one running stretch of time, and end all others."""
    table = state.table
    is_running = table.status == Table.Status.OPEN and table.dealer_id is not None
    playing = readiness.ready_seats(state) if is_running else []
    wanted = {seat.account_id: _terms(state, seat) for seat in playing}
    dawn = days.start_of(days.day_of(state.now))
    for stretch in RatedTime.objects.filter(table=table, ended=None):
        terms = {name: getattr(stretch, name) for name in _TERMS}
        if stretch.began < dawn:  # Each gaming day has stretches of its own.
            RatedTime.objects.filter(pk=stretch.pk).update(ended=dawn)
            stretch.pk = None
            stretch.began = dawn
            stretch.save()
        if wanted.get(stretch.account_id) == terms:
            del wanted[stretch.account_id]
        else:
            RatedTime.objects.filter(pk=stretch.pk).update(ended=state.now)
    RatedTime.objects.bulk_create(
        RatedTime(account_id=account, table=table, began=state.now, **terms)
        for account, terms in wanted.items()
    )


def _terms(state: TableState, seat: Seat) -> dict[str, Any]:
    table = state.table
    return {
        "game": table.game,
        "dealer": table.dealer_id,
        "shift": table.shift,
        "edge": table.edge,
        "rounds_per_hour": table.rounds_per_hour,
        "average_bet": average_bet(state, seat),
    }
