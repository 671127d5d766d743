"""A change to a fund's terms in words, for the supervisor who is to sign it."""

from collections.abc import Mapping
from typing import Any

from audit.signatures import Summary
from payouts.currency import show

from ..models import Fund, Pool, Table
from ..rules.promotions.changes import Action, Change
from ..rules.promotions.least_hands import in_words
from .wording import percent

# What a form, and a request for a signature, call each term.
LABELS = {
    "name": "Name",
    "drop": "Drop from each pot",
    "share": "Share of the drop",
    "least_hand": "Least hand",
    "both_hole_cards": "Both hole cards must play",
    "least_pot": "Least pot",
    "least_players": "Least players dealt in",
    "loser_share": "Loser's share",
    "winner_share": "Winner's share",
    "table_share": "Table's share",
    "reseed": "New seed from the reserve",
    "prize": "Prize",
    "period_minutes": "Minutes in a period",
    "tables": "Tables",
}
_AMOUNTS = ("drop", "least_pot", "reseed", "prize")
_AGREEING = "Where the drop is new or costs more, players sit out until they agree."


def summary_of(change: Change) -> Summary:
    """Describe a change, with names and money."""
    before, after = _in_words(change.before), _in_words(change.after)
    if change.action == Action.ADD_FUND:
        return Summary(f"New promotional fund {change.after['name']}", "There is none.", after)
    fund = Fund.objects.get(pk=change.fund or 0)
    if change.action == Action.CHANGE_FUND:
        return Summary(f"Change to the fund {fund}", before, f"{after} {_AGREEING}")
    if change.action == Action.ADD_PROMOTION:
        what = f"New {change.after['kind'].replace('_', ' ')} {change.after['name']}, in {fund}"
        return Summary(what, "Its share goes to the reserve.", f"{after} {_AGREEING}")
    pool = Pool.objects.get(pk=change.pool or 0)
    if change.action == Action.CHANGE_PROMOTION:
        return Summary(f"Change to the promotion {pool}", before, after)
    return Summary(
        f"End of the promotion {pool}",
        "It is running.",
        "No later hand can win it. Its money stays in its pool until it is moved to another.",
    )


def _in_words(terms: Mapping[str, Any]) -> str:
    told = (
        f"{label}: {_value(name, terms[name])}." for name, label in LABELS.items() if name in terms
    )
    return " ".join(told)


def _value(name: str, value: Any) -> str:
    if name == "tables":
        names = Table.objects.filter(pk__in=value).order_by("name").values_list("name", flat=True)
        return ", ".join(names) or "none"
    if name == "least_hand":
        return in_words(value)
    if name.endswith("share"):
        return percent(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return show(value) if name in _AMOUNTS else str(value)
