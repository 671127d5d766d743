"""The entries of a hand that was not followed, each put into an English sentence."""

from typing import Any

from audit.log.kinds import EntryKind
from audit.models import Entry
from payouts.currency import show

from ..rules.rulings.asking import QUESTIONS
from ..rules.rulings.rulebooks import REPORTS
from ..templatetags.floor import pips


def tally_caption(entry: Entry) -> str | None:
    """Describe an entry, if it is of a kind that only an unfollowed hand has."""
    data = entry.data
    match entry.kind:
        case EntryKind.HAND_CLOSED if "tracking" in data and data["status"] != "void":
            return f"The dealer tallies the hand. {_money(data)}"
        case EntryKind.HAND_RESTATED:
            return f"A supervisor restates the hand. {_money(data)} The reason: {data['reason']}"
        case EntryKind.HAND_STRUCK:
            return f"The hand is struck out: {data['reason']}"
        case EntryKind.HAND_RULED:
            return _ruling(data)
        case EntryKind.CLOCK_STOPPED:
            outcome = "has run out" if data["ran_out"] else "is stopped in time"
            return f"The clock on seat {data['seat']} {outcome}."
    return None


def _money(data: dict[str, Any]) -> str:
    told = [f"The pot is {show(data['pot'])}."] if data["pot"] else []
    told.append(f"The rake is {show(data['rake'])}." if data["rake"] else "There is no rake.")
    if "promotional_drop" in data:
        told.append(f"The promotional drop is {show(data['promotional_drop'])}.")
    told += [f"Seat {each['seat']} takes {show(each['amount'])}." for each in data["winners"]]
    return " ".join(told)


def _ruling(data: dict[str, Any]) -> str:
    ruling = data["ruling"]
    about = [f"seat {data['seat']}"] if data["seat"] else []
    if data["cards"]:
        about.append(pips(data["cards"]))
    report = REPORTS[ruling["report"]] + (f" ({', '.join(about)})." if about else ".")
    answers = [
        f"{QUESTIONS[fact]} {'Yes' if holds else 'No'}." for fact, holds in data["facts"].items()
    ]
    return " ".join([report, *answers, f"The ruling: {ruling['instruction']}"])
