"""A finished hand, told entry by entry, for the ledger's page and a case's report."""

from collections.abc import Iterable, Iterator
from typing import Any

from audit.log import entries
from audit.log.kinds import EntryKind
from audit.log.ledger import ledger_rows
from audit.models import Entry, Staff
from payouts.currency import show
from payouts.models import PayTable, Player

from ..gameplay.hand_log import FinishedHand, find_playable
from ..models import Table
from ..presenters.hand_view import finished_view, frames_of
from ..rules.house import Amount
from ..templatetags.floor import words
from ..wagers.pay_odds import declared_pays

_QUIET = ("posting", "legs", "at", "day", "table", "game", "dealer", "shift", "kind")


class People:
    """The names of those whom the log knows only by id."""

    def __init__(self, actors: Iterable[dict[str, Any]]) -> None:
        actors = list(actors)
        staff, players = ({each.get(kind) or 0 for each in actors} for kind in ("staff", "player"))
        self.staff = dict(Staff.objects.filter(pk__in=staff).values_list("pk", "username"))
        self.players = dict(Player.objects.filter(pk__in=players).values_list("pk", "name"))

    def name(self, actor: dict[str, Any]) -> str:
        named = self.staff.get(actor.get("staff", 0)) or self.players.get(actor.get("player", 0))
        return named or words(actor.get("role", "guest"))


def hand_story(closed: Entry, *, every_card: bool) -> dict[str, Any]:
    record, seats = ledger_rows(closed, position=0)
    logged = entries.of_hand(record.hand)
    finished = find_playable(record.hand)
    people = People(
        [*(e.content["actor"] for e in logged), *closed.data["seats"], {"staff": record.dealer}]
    )
    view = finished_view(finished, None, every_card=every_card) if finished else None
    held = {player.seat: player.down + player.up for player in view.players} if view else {}
    pays = PayTable.objects.filter(pk=record.pay_table or 0).first()
    odds = finished.terms.house.get("pays", ()) if finished else pays.pays if pays else ()
    return {
        "record": record,
        "table": Table.objects.only("name").filter(pk=record.table).first(),
        "dealer": people.staff.get(record.dealer or 0),
        "view_of_hand": view,
        "seats": [
            {"row": s, "name": people.name({"player": s.player}), "cards": held.get(s.seat, ())}
            for s in seats
        ],
        "steps": [
            {
                "entry": entry,
                "who": people.name(entry.content["actor"]),
                "what": _tell(entry, closed if every_card else None),
                "frame": entry.data["move"] if entry.kind == EntryKind.HAND_MOVE else None,
            }
            for entry in logged
        ],
        "frames": frames_of(finished) if finished and every_card else [],
        "terms": list(_terms(finished)) if finished else [],
        "pay_table": pays,
        "pays": list(zip(declared_pays(record.game).names, odds, strict=True)) if odds else [],
    }


def details(entry: Entry) -> str:
    """An entry's data in a line, with a posting's legs as money."""
    data = entry.data
    if entry.kind != EntryKind.POSTING:
        return ", ".join(f"{name} {value}" for name, value in data.items() if value is not None)
    legs = [f"{name} {'+' * (amount > 0)}{show(amount)}" for name, amount in data["legs"].items()]
    more = [f"{name} {value}" for name, value in data.items() if name not in _QUIET and value]
    return f"{words(data['kind'])} (posting {data['posting']}): {', '.join(legs + more)}"


def _tell(entry: Entry, opened: Entry | None) -> str:
    data = entry.data
    if entry.kind == EntryKind.HAND_STARTED:
        forced = "; ".join(map(_event, data["events"]))
        again = f" in place of void hand {data['replaces']}" if data["replaces"] else ""
        return f"The hand starts{again}. {forced}"
    if entry.kind == EntryKind.HAND_CLOSED:
        return f"The hand closes, {data['status']}."
    if entry.kind == EntryKind.DISPUTE_ADDED:
        return f"Case {data['dispute']}: {words(data['kind']).lower()}"
    if entry.kind != EntryKind.HAND_MOVE:
        return (
            details(entry)
            if entry.kind == EntryKind.POSTING
            else f"{words(entry.kind)}: {details(entry)}"
        )
    if "undoes" in data:
        return f"Move {data['undoes']} is undone."
    told = "; ".join(map(_event, data["events"]))
    if opened and "commitment" in data:
        told += f" [{opened.data['lines'][data['move'] - 1]}]"
    ruling = data.get("ruling")
    return told + (f". Ruling {ruling['rule']}: {ruling['instruction']}" if ruling else "")


def _event(event: dict[str, Any]) -> str:
    parts = (
        f"seat {event['seat']}" if "seat" in event else "",
        event["kind"].replace("_", " "),
        show(event["amount"]) if "amount" in event else "",
        " ".join(card for card in event.get("cards", ()) if card != "??"),
    )
    return " ".join(filter(None, parts))


def _terms(finished: FinishedHand) -> Iterator[tuple[str, str]]:
    hand, started = finished.replayed, finished.started.data
    for name in ("min_bet", "small_bet", "big_bet", "bring_in", "carried"):
        if amount := getattr(hand.terms, name):
            yield words(name), show(amount)
    for option in hand.game.options:
        value = hand.terms.house[option.name]
        if value and option.name != "pays":
            told = show(value) if isinstance(option, Amount) else "Yes" if value is True else value
            yield words(option.name), str(told)
    yield "Rules, version", str(started["rules"])
    if started["commitment"]:
        yield "Commitment to the pack", started["commitment"]
        yield "Its secret", finished.closed.data["secret"]
