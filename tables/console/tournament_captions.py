"""The entries of a tournament's log that have both chips and money in them, in words."""

from collections.abc import Mapping
from typing import Any

from audit.log.kinds import EntryKind
from audit.models import Entry
from payouts.currency import show, show_chips

from ..presenters.tournament_terms_view import terms_in_words
from ..rules.tournaments.results import Cause
from ..rules.tournaments.terms import TournamentTerms
from ..templatetags.floor import place
from .names import Names

_MOST_LISTED = 20
_ENDINGS: dict[str, str] = {
    Cause.HAND: "lost their last chip",
    Cause.DEALER: "was said to be out",
    Cause.REMOVED: "was removed",
    Cause.WON: "won",
    Cause.DEAL: "finished by the deal",
}


def tournament_caption(entry: Entry, names: Names) -> str | None:
    """Tell an entry of a tournament, unless its fields tell it well enough."""
    data = entry.data
    match entry.kind:
        case EntryKind.TOURNAMENT_CREATED:
            terms = TournamentTerms.from_data(data["terms"])
            return f"{data['name']}: {' '.join(terms_in_words(terms))}"
        case EntryKind.SEAT_KNOCKED_OUT:
            winners = " and ".join(names.account(account) for account, _ in data["by"])
            lost = f"seat {data['seat']} lost the last of its {show_chips(data['stack'])} chips"
            return f"{lost}, to {winners}"
        case EntryKind.TOURNAMENT_OUT:
            told = _exit(data, names)
        case EntryKind.TOURNAMENT_DEAL_PROPOSED:
            told = "; ".join(
                f"entry {each['entry']} has {show_chips(each['stack'])} chips, "
                f"and would get {show(each['amount'])}"
                for each in data["shares"]
            )
        case EntryKind.TOURNAMENT_FINISHED:
            told = "; ".join(
                f"{place(each['place'])}, {names.of('player', each['player'])}, "
                f"{show(each['prize'] + each['bounties'])}"
                for each in sorted(data["results"], key=lambda each: each["place"])[:_MOST_LISTED]
            )
        case _:
            return None
    return f"{names.of('tournament', data['tournament'])}: {told}."


def _exit(data: Mapping[str, Any], names: Names) -> str:
    ended = data["exit"]
    told = (
        f"{names.of('player', data['player'])} (entry {data['entry']}) {_ENDINGS[ended['cause']]}"
    )
    told += f" at {names.of('table', ended['table'])}, seat {ended['seat']}"
    if ended["hand"]:
        told += f", in hand {ended['hand']}"
    if ended["by"]:
        told += f", to entry {' and '.join(str(entry) for entry, _ in ended['by'])}"
    return told
