"""Working a dispute, from its opening to its payment."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import Any

from audit import cases
from audit.actors import SYSTEM, Actor, Role
from audit.cases import Case, Kind
from audit.identity.independence import require_independent
from audit.log import amending, results
from audit.log.entries import UNREADABLE
from audit.log.journal import DISPUTES, Journal, journal_of
from audit.models import Dispute, DisputeEvent
from audit.policy.permissions import Permission, may, require
from audit.presenters import checked_hands
from audit.problems import CASE_STATE, FORBIDDEN, INVALID
from payouts import adjustments, books
from payouts.adjustments import ACCOUNT, HOUSE, IN_CASH, OWED, Party
from payouts.identity.checks import NO_IDENTITY, Identity

from ..problems import NOT_IN_HAND
from . import recheck

MOST_EVENTS = 200  # That a player can bring a case to.


@dataclass(frozen=True, slots=True)
class Award:
    """What an upheld case pays, to which seat and from which.

    A seat that is left out is the house. If either seat has had or paid anything for the hand since
    it was settled, the award names those cases, and the postings of those corrections.
    """

    amount: int
    payee: int | None = None
    funder: int | None = None
    in_cash: bool = False
    owed: bool = False
    earlier_awards: Sequence[int] = ()
    earlier_corrections: Sequence[int] = ()


def open_case(
    actor: Actor, hand: int, statement: str, seat: int | None = None, claimed: int | None = None
) -> Case:
    """Open a case on a finished hand, and attach the automatic re-check.

    A player can open only one, and only for the seat that they played.
    """
    require(actor, Permission.COMPLAIN)
    checked = checked_hands.find(hand)
    players = {each.seat: each.player for each in checked.seats}
    if actor.role == Role.PLAYER:
        own = next((number for number, player in players.items() if player == actor.player), None)
        if own is None or seat not in (None, own):
            raise FORBIDDEN(f"You can dispute hand {hand} only for a seat that you played in it.")
        seat = own
    elif seat and seat not in players:
        raise NOT_IN_HAND(f"Seat {seat} was not dealt into hand {hand}.")
    findings = [asdict(finding) for finding in recheck.findings_of(checked)]
    with journal_of(DISPUTES, actor) as journal:
        journal.lock()  # First, so that cases commit in the order of their ids.
        earlier = Dispute.objects.filter(hand=hand, seat=seat).order_by("pk").last()
        if earlier and actor.role == Role.PLAYER:
            raise CASE_STATE(f"Case {earlier.pk} is about this hand. Add your statement to it.")
        dispute = Dispute.objects.create(
            hand=hand,
            table=checked.record.table,
            seat=seat,
            player=players.get(seat or 0),
            claimed=claimed,
        )
        case = Case(dispute, [])
        case.add(journal, Kind.OPENED, statement)
        case.add(journal, Kind.RECHECK, actor=SYSTEM, findings=findings)
        case.flag_if_large(journal, claimed)
    return case


def add_words(actor: Actor, number: int, kind: Kind, text: str) -> Case:
    """Add a statement, a note or a surveillance reference. A decided case can still take them."""
    require(actor, Permission.COMPLAIN)
    with _locked_case(actor, number) as (case, journal):
        if kind != Kind.STATEMENT and not may(actor, Permission.WORK_CASES):
            raise FORBIDDEN(f"Only an auditor or a supervisor adds a {kind.label.lower()}.")
        if actor.role == Role.PLAYER and len(case.events) >= MOST_EVENTS:
            raise CASE_STATE("This case has all the statements that it can take from a kiosk.")
        case.add(journal, kind, text)
    return case


def attach_replay(actor: Actor, number: int, lines: Sequence[str] | None, swap: str | None) -> Case:
    """Replay the case's hand with a correction, and keep the result in the case."""
    require(actor, Permission.AUDIT)
    with _locked_case(actor, number) as (case, journal):
        case.add(journal, Kind.REPLAY, **recheck.what_if(case.dispute.hand, lines, swap))
    return case


def decide(actor: Actor, number: int, reason: str, award: Award | None) -> Case:
    """Reject the case or, with an award, uphold it. No money moves until that is approved."""
    require(actor, Permission.WORK_CASES)
    with _locked_case(actor, number) as (case, journal):
        case.require(cases.OPEN, "decided")
        if award is None:
            case.add(journal, Kind.REJECTED, reason)
        else:
            _require_sound_hand(case.dispute.hand)
            case.add(journal, Kind.UPHELD, reason, **_award_data(case, award))
            _require_earlier_named(
                actor, case.events[-1], "Name what came before, and award only what is still due."
            )
            case.flag_if_large(journal, award.amount)
    return case


def review(actor: Actor, number: int, decision: int, *, approved: bool, reason: str = "") -> Case:
    """Pay an award, or send the case back to be decided again.

    The reviewer must be a second person. ``decision`` is the id of the award that they read.
    """
    require(actor, Permission.APPROVE_AWARDS)
    with _locked_case(actor, number) as (case, journal):
        case.require(cases.AWAITING_APPROVAL, "approved" if approved else "sent back")
        award = case.last(Kind.UPHELD)
        if award is None or award.pk != decision:
            raise CASE_STATE(f"Case {number} has been decided again. Read its latest award first.")
        if award.staff == actor.staff:
            raise FORBIDDEN("You decided this case, so another supervisor must review it.")
        if approved:
            require_independent(actor, award.staff)
            _pay(journal, case, award, reason)
        else:
            case.add(journal, Kind.DECLINED, reason)
    return case


def _pay(journal: Journal, case: Case, award: DisputeEvent, reason: str) -> None:
    """Post an award, unless the hand has been put right in a way that it does not allow for."""
    _require_sound_award(award)
    _require_sound_hand(case.dispute.hand)
    remedy = "This award does not allow for that. Send it back to be decided again."
    _require_earlier_named(journal.actor, award, remedy)
    payee = Party(**award.data["payee"])
    funder = Party(**award.data["funder"])
    dispute = case.dispute
    adjustments.adjust(journal, dispute.pk, dispute.hand, award.data["amount"], payee, funder)
    # The posting names accounts. With the seats too, an export shows that the hand was put right.
    seats = [{"seat": seat, "amount": gain} for seat, gain in results.moved_by(award).items()]
    case.add(journal, Kind.APPROVED, reason, in_the_log={"seats": seats})


def _require_sound_hand(number: int) -> None:
    """Refuse to move money for a hand that fails its check."""
    hand = checked_hands.find(number)
    try:
        recheck.closing_entry(number)
        results.of_hand(number)
        refused = bool(hand.faults)
    except UNREADABLE:
        refused = True
    if refused:
        raise CASE_STATE(f"Hand {number} fails its check, so no award can be made or paid on it.")


def _require_sound_award(award: DisputeEvent) -> None:
    """Refuse to pay an altered award."""
    try:
        results.moved_by(award)
        refused = bool(cases.altered_awards([award.dispute_id]))
    except UNREADABLE:
        refused = True
    if refused:
        raise CASE_STATE("This award fails its check. Send it back to be decided again.")


def _require_earlier_named(actor: Actor, award: DisputeEvent, remedy: str) -> None:
    amending.require_earlier_named(
        actor,
        award.dispute.hand,
        results.moved_by(award),
        awards=award.data.get("earlier_awards", ()),
        corrections=award.data.get("earlier_corrections", ()),
        remedy=remedy,
    )


def settle_in_cash(
    actor: Actor, number: int, *, collect: bool, identity: Identity = NO_IDENTITY
) -> Case:
    """Pay what is due in cash, or collect what is owed, at the cashier's window."""
    require(actor, Permission.HANDLE_CASH)
    kind = books.Kind.OWED if collect else books.Kind.DUE
    side = "funder" if collect else "payee"
    with _locked_case(actor, number) as (case, journal):
        decision = case.last(Kind.UPHELD)
        if not (decision and adjustments.outstanding(number).get(kind)):
            raise CASE_STATE(f"Case {number} has nothing {kind}.")
        if not collect:
            _require_sound_hand(case.dispute.hand)  # An altered award fails its hand too.
        player = decision.data[side]["player"]
        amount = adjustments.settle_in_cash(
            journal, number, case.dispute.hand, kind, player, identity=identity
        )
        case.add(journal, Kind.COLLECTED if collect else Kind.CASH_PAID, amount=amount)
    return case


@contextmanager
def _locked_case(actor: Actor, number: int) -> Iterator[tuple[Case, Journal]]:
    """Lock a case, and yield it with the journal that records changes to it."""
    with journal_of(DISPUTES, actor) as journal:
        yield cases.find_case(actor, number, lock=True), journal


def _award_data(case: Case, award: Award) -> dict[str, Any]:
    """Check an award, and return it as the data of an ``upheld`` event."""
    players = {each.seat: each.player for each in checked_hands.find(case.dispute.hand).seats}
    if award.payee == award.funder:
        raise INVALID("The one who is paid and the one who funds it must differ.")
    if (award.in_cash and not award.payee) or (award.owed and not award.funder):
        raise INVALID("Only a seat is paid in cash, and only a seat can owe.")

    def party(seat: int | None, *, otherwise: str, skip_account: bool) -> dict[str, Any]:
        if seat and seat not in players:
            raise NOT_IN_HAND(f"Seat {seat} was not dealt into hand {case.dispute.hand}.")
        player = players.get(seat or 0)
        if seat is None:
            by = HOUSE
        elif player and not skip_account:
            by = ACCOUNT
        else:
            by = otherwise
        return asdict(Party(by, seat, player))

    return {
        "amount": award.amount,
        "payee": party(award.payee, otherwise=IN_CASH, skip_account=award.in_cash),
        "funder": party(award.funder, otherwise=OWED, skip_account=award.owed),
        "earlier_awards": sorted(set(award.earlier_awards)),
        "earlier_corrections": sorted(set(award.earlier_corrections)),
    }
