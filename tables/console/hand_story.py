"""A finished hand, told entry by entry, for the ledger's page and a case's report."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from audit.log import entries, results
from audit.log.kinds import EntryKind
from audit.log.ledger import ledger_rows
from audit.log.results import Amendment
from audit.models import Entry, ServiceAccount, Staff
from audit.presenters.proof import what_it_proves
from payouts.currency import show
from payouts.models import PayTable, Player

from ..gameplay.hand_log import FinishedHand, find_playable
from ..history.shuffles import is_by_card
from ..models import Table
from ..presenters.hand_view import finished_view, frames_of
from ..rules.house import Amount
from ..rules.limits import CAPPED_LIMITS
from ..templatetags.floor import option_name, signed_money, words
from ..wagers.pay_odds import declared_pays
from .captions import caption, describe_answer, special_pot
from .percent import show_percent
from .tally_captions import tally_caption

_BET_SIZES = ("min_bet", "small_bet", "big_bet", "bring_in")
_UNLISTED_POSTING_FIELDS = (
    "posting",
    "legs",
    "at",
    "day",
    "table",
    "game",
    "dealer",
    "shift",
    "kind",
)


class AmendmentLine(NamedTuple):
    """An award or a correction, in words."""

    what: str
    at: datetime
    who: str
    moved: str


class People:
    """The names of those whom the log knows only by id."""

    def __init__(self, actors: Iterable[dict[str, Any]]) -> None:
        actors = list(actors)
        staff = {actor.get("staff") or 0 for actor in actors}
        players = {actor.get("player") or 0 for actor in actors}
        self.staff = dict(Staff.objects.filter(pk__in=staff).values_list("pk", "username"))
        self.players = dict(Player.objects.filter(pk__in=players).values_list("pk", "name"))
        services = {actor["service"] for actor in actors if "service" in actor}
        self.services = ServiceAccount.objects.in_bulk(services)

    def name(self, actor: dict[str, Any]) -> str:
        """Return an actor's name, or their role if they have none."""
        if account := self.services.get(actor.get("service")):
            return f"{account.name} (service account)"
        named = self.staff.get(actor.get("staff", 0)) or self.players.get(actor.get("player", 0))
        return named or words(actor.get("role", "guest"))


def hand_story(closed: Entry, *, every_card: bool) -> dict[str, Any]:
    """Return the template context that tells a finished hand.

    Without ``every_card``, it shows only the cards that an onlooker saw.
    """
    record, seats = ledger_rows(closed, position=0)
    logged = entries.of_hand(record.hand)
    result = results.of_hand(record.hand)
    finished = find_playable(record.hand)
    actors = [entry.content["actor"] for entry in logged]
    people = People([*actors, *closed.data["seats"], {"staff": record.dealer}])
    view = finished_view(finished, None, every_card=every_card) if finished else None
    held = {player.seat: player.down + player.up for player in view.players} if view else {}
    pays = PayTable.objects.filter(pk=record.pay_table or 0).first()
    if finished:
        odds = finished.terms.house.get("pays", ())
    elif pays:
        odds = pays.pays
    else:
        odds = ()
    return {
        "record": record,
        "table": Table.objects.only("name").filter(pk=record.table).first(),
        "dealer": people.staff.get(record.dealer or 0),
        "proves": what_it_proves(record),
        "tally": result.tally,
        "view_of_hand": view,
        "special_pot": special_pot(finished) if finished else None,
        "seats": [
            {
                "row": seat,
                "name": people.name({"player": seat.player}),
                "cards": held.get(seat.seat, ()),
                "parts": result.seats[seat.seat],
                "taken": result.tally.winners.get(seat.seat) if result.tally else None,
            }
            for seat in seats
        ],
        "amendments": describe_amendments(result.amendments),
        "steps": [
            {
                "entry": entry,
                "who": people.name(entry.content["actor"]),
                "what": _describe_entry(entry, closed, finished, every_card=every_card),
                "frame": entry.data["move"] if entry.kind == EntryKind.HAND_MOVE else None,
            }
            for entry in logged
        ],
        "has_receipts": every_card and finished is not None and is_by_card(finished.started),
        "frames": frames_of(finished, result.seats) if finished and every_card else [],
        "terms": list(_terms(finished, every_card=every_card)) if finished else [],
        "pay_table": pays,
        "pays": list(zip(declared_pays(record.game).names, odds, strict=True)) if odds else [],
    }


def details(entry: Entry) -> str:
    """Describe an entry's data in a line, with a posting's legs as money."""
    data = entry.data
    if entry.kind == EntryKind.SEAT_ANSWERED:
        return describe_answer(entry)
    if entry.kind != EntryKind.POSTING:
        return ", ".join(f"{name} {value}" for name, value in data.items() if value is not None)
    legs = [f"{name} {signed_money(amount)}" for name, amount in data["legs"].items()]
    more = [
        f"{name} {value}"
        for name, value in data.items()
        if name not in _UNLISTED_POSTING_FIELDS and value
    ]
    return f"{words(data['kind'])} (posting {data['posting']}): {', '.join(legs + more)}"


def describe_amendments(amendments: Sequence[Amendment]) -> list[AmendmentLine]:
    """Put awards and corrections into words."""
    people = People({"staff": each.staff} for each in amendments)
    lines = []
    for each in amendments:
        is_award = each.kind == Amendment.Kind.AWARD
        gains = (f"Seat {seat} {signed_money(gain)}" for seat, gain in sorted(each.moved.items()))
        lines.append(
            AmendmentLine(
                what=f"The award in case {each.number}" if is_award else "A correction",
                at=each.at,
                who=people.staff.get(each.staff or 0, "The service"),
                moved=", ".join(gains),
            )
        )
    return lines


def _describe_entry(
    entry: Entry, closed: Entry, finished: FinishedHand | None, *, every_card: bool
) -> str:
    told = tally_caption(entry) or caption(entry, closed, every_card=every_card, finished=finished)
    return f"{words(entry.kind)}: {details(entry)}" if told is None else told


def _terms(finished: FinishedHand, *, every_card: bool) -> Iterator[tuple[str, str]]:
    """Yield the label and value of each stake, house option and commitment of a hand."""
    hand = finished.replayed
    started = finished.started.data
    yield from _stakes(finished)
    # Whether it was a bomb pot is told of the hand itself, and the pay table has its own row.
    unlisted = {"pays", "bomb"}
    if hand.terms.house.get("limit") not in CAPPED_LIMITS:
        unlisted.add("raise_cap")
    for option in hand.game.options:
        value = hand.terms.house[option.name]
        if value in (None, False, "none") or option.name in unlisted:
            continue
        if option.name == "rake_basis_points":
            yield "Rake", f"{show_percent(value)}%"
        elif isinstance(option, Amount):
            yield option_name(option.name), show(value)
        else:
            yield option_name(option.name), _in_words(value)
    yield "Rules, version", str(started["rules"])
    if started["commitment"]:
        yield "Commitment to the pack", started["commitment"]
        if "contributors" in started:
            seats = ", ".join(f"seat {seat}" for seat in started["contributors"])
            yield "Randomness added by", seats or "nobody"
        if every_card:  # The whole pack follows from it.
            yield "Its secret", finished.closed.data["secret"]


def _stakes(finished: FinishedHand) -> Iterator[tuple[str, str]]:
    """Yield the table's stakes and the hand's bet sizes. An older log has only what was posted."""
    terms = finished.terms
    started = finished.started.data
    if "stakes" not in started:
        for label, posted in (("Antes posted", terms.antes), ("Blinds posted", terms.blinds)):
            if amounts := sorted({abs(amount) for amount in posted if amount}):
                yield label, " / ".join(map(show, amounts))
    stakes = started.get("stakes", {})
    for name in finished.replayed.game.stakes:
        if name not in _BET_SIZES and stakes.get(name):
            yield words(name), show(stakes[name])
    for name in (*_BET_SIZES, "carried"):
        if amount := getattr(terms, name):
            raised = ", raised by the kill" if started.get("killer") and name in stakes else ""
            yield words(name), show(amount) + raised


def _in_words(value: object) -> str:
    """Write the value of a house option that is not money."""
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    return "Yes" if value is True else words(str(value))
