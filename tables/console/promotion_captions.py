"""The entries of promotions, each put into an English sentence."""

from typing import Any

from audit.log.kinds import EntryKind
from audit.models import Entry
from payouts.currency import show

from ..promotions import wording
from ..rules.promotions.terms import FundTerms
from .names import Names


def promotion_caption(entry: Entry, names: Names | None = None) -> str | None:
    """Describe an entry, if it is of a kind that only promotions have."""
    data = entry.data
    if entry.kind == EntryKind.PROMOTION_SET:
        return _terms(FundTerms.from_data(data["terms"]))
    if entry.kind == EntryKind.TABLE_PROMOTIONS:
        if data["version"]:
            return "The table takes its fund's drop, on the latest terms."
        return "The table takes no promotional drop."
    if told := _of_a_hit(entry.kind, data):
        return f"{(names or Names()).of('pool', data['pool']) or 'A promotion'}: {told}"
    return None


def _terms(terms: FundTerms) -> str:
    told = [f"{terms.name}: {wording.drop_rule(terms)}"]
    told += [f"{each.name}: {wording.headline(each)}" for each in terms.promotions]
    return " ".join(told)


def _of_a_hit(kind: str, data: dict[str, Any]) -> str | None:
    match kind:
        case EntryKind.PROMOTION_HIT:
            entered = " The dealer entered the cards." if data["request"] else ""
            cards = wording.cards_shown(data["shown"], data["board"])
            return f"{wording.what_hit(data['seats'], data['strength'])}. {cards}{entered}"
        case EntryKind.PROMOTION_MISSED:
            return str(data["says"])
        case EntryKind.PROMOTION_CONFIRMED:
            return "The floor confirms the cards."
        case EntryKind.PROMOTION_WITHDRAWN:
            return f"The hit is withdrawn. {data['reason']}"
        case EntryKind.PROMOTION_WON:
            won = (
                f"Seat {each['seat']} wins {show(each['amount'])} as {wording.PARTS[each['part']]}."
                for each in data["prizes"]
            )
            return " ".join([f"The pool holds {show(data['in_pool'])}.", *won])
    return None
