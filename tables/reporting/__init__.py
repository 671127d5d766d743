"""The reports. Money comes from the books, and everything about hands from the ledger."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

from audit import days
from audit.problems import INVALID

from ..state.table_state import snapshot
from . import (
    cage,
    comps,
    downs,
    month_end,
    people,
    performance,
    promotions,
    rated,
    ratings,
    shifts,
    tournaments,
)
from .sheet import Period, Sheet

REPORTS: dict[str, tuple[str, Callable[[Period], Sheet]]] = {
    **{
        by: (f"By {label}", partial(performance.performance, by))
        for by, label in performance.GROUPS.items()
    },
    "dealers_work": ("Dealers' downs, hands and tips", downs.by_dealer),
    "downs": ("Dealers' downs, one by one", downs.each_down),
    "counts": ("Counts and variances", shifts.counts),
    "drop_boxes": ("Drop boxes", cage.drop_boxes),
    "drawers": ("Cashiers' drawers", cage.drawers),
    "ratings": ("Player ratings", ratings.ratings),
    "comps": ("Comps", comps.by_player),
    "rated_tables": ("Rated tables", rated.by_table),
    "promotions": ("Promotions' pools", promotions.pools),
    "promotion_prizes": ("Promotions' prizes", promotions.prizes),
    "tournaments": ("Tournaments", tournaments.by_tournament),
    "cash_flags": ("Large cash: players' days", people.cash_flags),
    "cash_notes": ("Large cash: each sum", cage.cash_notes),
    "tax_forms": ("Prizes that need a tax form", cage.tax_forms),
    "trial_balance": ("Trial balance", month_end.trial_balance),
    "liabilities": ("Accounts, chips, pots and jackpots", month_end.liabilities),
    "cashiers": ("Cashiers' totals", month_end.cashiers),
    "exceptions": ("Voids, overrides and recounts", people.exceptions),
}


def report(name: str, first: date, last: date) -> Sheet:
    """Make one of ``REPORTS`` for a span of gaming days, from one snapshot of the database."""
    if first.year not in days.YEARS or last.year not in days.YEARS:
        raise INVALID("A report's days must be in the years 2000 to 2999.")
    if first > last:
        raise INVALID(f"The first day, {first}, must be no later than the last, {last}.")
    title, make = REPORTS[name]
    with snapshot():
        period = Period(first, last)
        return replace(make(period), title=title, closed=period.is_closed())
