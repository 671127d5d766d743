"""A finished hand, told entry by entry, for the ledger's page and a case's report."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from audit.actors import Role
from audit.log import integrity
from audit.log.entries import UNREADABLE
from audit.log.journal import table_chain
from audit.log.kinds import EntryKind
from audit.log.results import Amendment
from audit.models import Entry, ServiceAccount, Staff
from audit.presenters import checked_hands
from audit.presenters.checked_hands import CheckedHand
from audit.presenters.proof import FAILS_ITS_CHECK, what_it_proves
from payouts.currency import amounts_of, show
from payouts.models import PayTable, Player

from ..gameplay.hand_log import FinishedHand
from ..history import recheck
from ..history.shuffles import is_by_card
from ..models import Table
from ..presenters.hand_view import finished_view, frames_of
from ..rules.games import GAMES
from ..rules.house import Amount
from ..rules.limits import CAPPED_LIMITS
from ..templatetags.floor import option_name, signed_money, words
from .captions import caption, special_pot
from .entry_details import details
from .names import Names
from .percent import show_percent
from .tally_captions import tally_caption

_BET_SIZES = ("min_bet", "small_bet", "big_bet", "bring_in")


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
    """Return the template context that tells the hand which an entry closed."""
    return story_of(checked_hands.find(closed.hand or 0), every_card=every_card)


def story_of(hand: CheckedHand, *, every_card: bool) -> dict[str, Any]:
    """Return the template context that tells a finished hand, and says if it fails its check.

    Without ``every_card``, it shows only the cards that an onlooker saw.
    """
    with amounts_of(hand.record.tournament):
        return _story(hand, every_card=every_card)


def _story(hand: CheckedHand, *, every_card: bool) -> dict[str, Any]:
    record = hand.record
    result = hand.result
    finished = recheck.play_of(hand)
    findings = recheck.findings_of(hand)
    faults = recheck.faults_of(hand, findings)
    names = Names()
    view = finished_view(finished, None, every_card=every_card) if finished else None
    held = {player.seat: player.down + player.up for player in view.players} if view else {}
    pays = PayTable.objects.filter(pk=record.pay_table or 0).first()
    bank = GAMES[record.game].bank if record.game in GAMES else None
    if finished and bank:
        odds: Sequence[int] = bank.as_version(finished.replayed.terms.house)
    elif pays:
        odds = pays.pays
    else:
        odds = ()
    return {
        "record": record,
        "table": Table.objects.only("name").filter(pk=record.table).first(),
        "findings": findings,
        "hand_faults": faults,
        "dealers": dealers_of(hand, names),
        "closer": names.of("staff", hand.staff.closed_by),
        "irregularities": [
            {
                "made": each,
                "who": names.of("staff", each.staff),
                "dealer": names.of("staff", each.dealer),
            }
            for each in hand.staff.irregularities
        ],
        "replaces": recheck.replaced(hand),
        "replaced_by": recheck.replacement(hand),
        "proves": FAILS_ITS_CHECK if faults else what_it_proves(record),
        "tally": result.tally,
        "promotional_drop": result.promotional_drop,
        "view_of_hand": view,
        "special_pot": special_pot(finished) if finished else None,
        "seats": [
            {
                "row": seat,
                "name": names.of("player", seat.player) or "Guest",
                "cards": held.get(seat.seat, ()),
                "parts": result.seats[seat.seat],
                "taken": result.tally.winners.get(seat.seat) if result.tally else None,
            }
            for seat in hand.seats
        ],
        "amendments": describe_amendments(result.amendments, record.tournament),
        "steps": [
            _step(entry, hand, finished, names, every_card=every_card)
            for entry in hand.entries.logged
        ],
        "has_receipts": every_card and finished is not None and is_by_card(finished.started),
        "frames": frames_of(finished, result.seats) if finished and every_card else [],
        "terms": list(_terms(finished, every_card=every_card)) if finished else [],
        "pay_table": pays,
        "pays": list(zip(bank.line_names, odds, strict=True)) if bank and odds else [],
    }


def dealers_of(hand: CheckedHand, names: Names) -> list[str]:
    """Name every dealer who had a part in a hand, starting with the one who dealt it."""
    dealers = hand.staff.dealers or [hand.record.dealer or 0]
    return [name for each in dealers if (name := names.of("staff", each))]


def describe_amendments(
    amendments: Sequence[Amendment], tournament: int | None = None
) -> list[AmendmentLine]:
    """Put awards and corrections into words. In a ``tournament``, a correction is of chips."""
    names = Names()
    lines = []
    for each in amendments:
        is_award = each.kind == Amendment.Kind.AWARD
        with amounts_of(None if is_award else tournament):
            gains = [f"Seat {n} {signed_money(gain)}" for n, gain in sorted(each.moved.items())]
        lines.append(
            AmendmentLine(
                what=f"The award in case {each.number}" if is_award else "A correction",
                at=each.at,
                who=names.of("staff", each.staff) or "The service",
                moved=", ".join(gains),
            )
        )
    return lines


def _step(
    entry: Entry,
    hand: CheckedHand,
    finished: FinishedHand | None,
    names: Names,
    *,
    every_card: bool,
) -> dict[str, Any]:
    """Tell one entry. One that has been altered is told as it now reads, and marked."""
    altered = entry.pk in hand.entries.altered
    step = {
        "entry": entry,
        "altered": altered,
        "who": names.actor(integrity.readable(entry).get("actor")),
        "what": "It cannot be read.",
    }
    if altered and not every_card:  # It may hold anything, such as cards under another kind.
        return step | {"what": "Only an auditor sees what it now says."}
    is_at_the_table = entry.chain == table_chain(hand.record.table)  # An award is not.
    with suppress(*UNREADABLE), amounts_of(hand.record.tournament if is_at_the_table else None):
        step["time"] = entry.time
        step["frame"] = entry.data["move"] if entry.kind == EntryKind.HAND_MOVE else None
        told = (
            _overruled(entry, hand)
            or tally_caption(entry)
            or caption(entry, hand.closed, every_card=every_card, finished=finished)
        )
        step["what"] = f"{words(entry.kind)}: {details(entry, names)}" if told is None else told
    return step


def _overruled(entry: Entry, hand: CheckedHand) -> str | None:
    """Tell a move that an overrule takes back, which the log has as a supervisor's undo."""
    by_supervisor = entry.content["actor"]["role"] == Role.SUPERVISOR
    if entry.kind == EntryKind.HAND_MOVE and "undoes" in entry.data and by_supervisor:
        return f"Move {entry.data['undoes']} is overruled." if "overruled" in hand.floor else None
    return None


def _terms(finished: FinishedHand, *, every_card: bool) -> Iterator[tuple[str, str]]:
    """Yield the label and value of each stake, house option and commitment of a hand."""
    hand = finished.replayed
    started = finished.started.data
    yield from _stakes(finished)
    # Whether it was a bomb pot is told of the hand itself, and the pay table has its own row.
    unlisted = {"bomb", *(hand.game.bank.odds_by_option() if hand.game.bank else ())}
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
