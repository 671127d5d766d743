"""Disputes: opening a case on a hand, adding to it, deciding it and paying it."""

from dataclasses import asdict
from datetime import datetime
from typing import Any

from rest_framework import serializers

from audit import cases
from audit.actors import Actor, Role
from audit.api.endpoint import Call, Endpoint, operation
from audit.api.paging import Page, PageQuery, page_of
from audit.api.shapes import Body, Text, Whole, id_filter
from audit.cases import Case, CaseCheck, Kind
from audit.db.lookups import matching
from audit.log.results import HandResult
from audit.models import Dispute, DisputeEvent
from audit.policy import bounds
from audit.policy.permissions import Permission, may
from audit.presenters import checked_hands
from audit.presenters.answers import Answer
from audit.presenters.ledger import AmendmentView, amendment_view
from audit.problems import CASE_STATE, INVALID, NOT_FOUND, NOT_INDEPENDENT
from payouts import adjustments
from payouts.api.fields import Guest, identity_in, money
from payouts.api.players import check_own
from payouts.problems import IDENTITY_NEEDED, INSUFFICIENT_FUNDS, NO_DRAWER

from .. import problems
from ..history import disputes, recheck, replay_changes
from .history import REPLAY_PROBLEMS, Corrections

_CASE_PROBLEMS = (NOT_FOUND, CASE_STATE)
_MOST_EARLIER = 1000
_INTERNAL_EVENTS = (Kind.NOTE, Kind.SURVEILLANCE, Kind.REPLAY, Kind.FLAGGED, Kind.DECLINED)


def _case_text(**kwargs: Any) -> Text:
    return Text(max_length=bounds.CASE_TEXT_LENGTH, **kwargs)


def earlier_field(help_text: str) -> serializers.ListField:
    """Return a field for the numbers of earlier awards or corrections."""
    return serializers.ListField(
        child=Whole(), max_length=_MOST_EARLIER, required=False, help_text=help_text
    )


class NewCase(Body):
    """A complaint about a finished hand."""

    hand = Whole()
    statement = _case_text()
    seat = Whole(*bounds.SEAT, required=False, help_text="From staff: whose complaint it is.")
    claimed = money(required=False)


class WordsBody(Body):
    """A statement, a note or a surveillance reference to add to a case."""

    kind = serializers.ChoiceField(["statement", "note", "surveillance"], default="statement")
    text = _case_text()


class DecisionBody(Body):
    """The decision of a case, with its award if it is upheld."""

    upheld = serializers.BooleanField()
    reason = _case_text()
    amount = money(0, required=False, help_text="What an upheld case pays.")
    payee = Whole(
        *bounds.SEAT, required=False, help_text="The seat that is paid. Left out, the house."
    )
    funder = Whole(
        *bounds.SEAT, required=False, help_text="The seat that pays. Left out, the house."
    )
    in_cash = serializers.BooleanField(required=False, help_text="A guest is always paid so.")
    owed = serializers.BooleanField(
        required=False, help_text="Record it as owed, and leave the funder's account alone."
    )
    earlier_awards = earlier_field(
        "The cases that have paid the payee or the funder for this hand, or taken from them."
    )
    earlier_corrections = earlier_field("The `number` of each correction that has done so.")


class ReviewBody(Body):
    """A second person's answer to an award."""

    decision = Whole(help_text="The `id` of the `upheld` event that was read.")
    approved = serializers.BooleanField(help_text="False sends the case back to be decided again.")
    reason = _case_text(default="")


class CashBody(Guest):
    """Whether a case's cash is paid out or collected, and who is at the window."""

    collect = serializers.BooleanField(default=False, help_text="Take in what is owed.")


class CaseQuery(PageQuery):
    """Which cases to list."""

    status = serializers.CharField(required=False)
    hand = id_filter()
    player = id_filter()
    flagged = serializers.BooleanField(required=False, allow_null=True)


class CaseEvent(Answer):
    """One step in a case, such as a statement or a decision."""

    id: int
    kind: str
    at: datetime
    actor: dict[str, Any]
    text: str
    data: dict[str, Any]
    """A replay's has its `changes`: each card or action that was corrected."""
    intact: bool = True
    """False if it is not what the log says was added. Only an auditor then gets its `data`."""


class CaseView(Answer):
    """A dispute, with the events that the viewer may read."""

    id: int
    hand: int
    table: int
    seat: int | None
    player: int | None
    claimed: int | None
    status: str
    """`open`, `awaiting_approval`, `upheld` or `rejected`."""
    flagged: bool
    """For the regulator."""
    cash_due: int
    owed: int
    events: list[CaseEvent]
    amendments: list[AmendmentView] = []
    """The hand's awards and corrections so far, for those who work cases."""
    faults: list[str] = []
    """Why the case fails its check against the log, if it does."""


class CasePage(Page):
    """A page of cases."""

    results: list[CaseView]


def case_view(
    case: Case, actor: Actor, result: HandResult | None = None, check: CaseCheck | None = None
) -> CaseView:
    """Show a case. Only those who work cases see every event, and whether it is flagged.

    ``result`` saves looking up that of its hand, and ``check`` saves checking it.
    """
    dispute = case.dispute
    works_cases = may(actor, Permission.WORK_CASES)
    readable = [event for event in case.events if works_cases or _may_read(event, case, actor)]
    outstanding = adjustments.outstanding(dispute.pk) if case.status == cases.UPHELD else {}
    amendments = (result or _results([dispute])[dispute.pk]).amendments if works_cases else []
    check = check or cases.check([case])[dispute.pk]
    return CaseView(
        id=dispute.pk,
        hand=dispute.hand,
        table=dispute.table,
        seat=dispute.seat,
        player=dispute.player,
        claimed=dispute.claimed,
        status=case.status,
        flagged=works_cases and bool(case.last(Kind.FLAGGED)),
        cash_due=outstanding.get("due", 0),
        owed=outstanding.get("owed", 0),
        events=[
            _altered_event(event, actor) if event.pk in check.altered else _event(event, actor)
            for event in readable
        ],
        faults=check.faults,
        amendments=[amendment_view(each) for each in amendments],
    )


def _results(found: list[Dispute]) -> dict[int, HandResult]:
    """Return the result of each case's hand. A case that has been altered may name no hand."""
    hands = checked_hands.of_numbers(each.hand for each in found)
    return {
        each.pk: hands[each.hand].result if each.hand in hands else HandResult() for each in found
    }


def _may_read(event: DisputeEvent, case: Case, actor: Actor) -> bool:
    """Say whether someone who does not work cases may read an event.

    The player hears of their own words, the re-check, and a decision once it stands.
    """
    if event.kind == Kind.UPHELD:
        return case.status == cases.UPHELD and event is case.last(Kind.UPHELD)
    if event.kind in (Kind.OPENED, Kind.STATEMENT):
        return isinstance(event.actor, dict) and event.actor.get("staff") in (None, actor.staff)
    return event.kind not in _INTERNAL_EVENTS


def _event(event: DisputeEvent, actor: Actor) -> CaseEvent:
    """Show an event, without the data that this actor may not see."""
    data = dict(event.data)
    if event.kind == Kind.REPLAY:
        data = _replay_data(event, every_card=may(actor, Permission.AUDIT))
    if event.kind == Kind.UPHELD and actor.role == Role.PLAYER:
        for side in ("payee", "funder"):
            data[side] = data[side] | {"player": None}
        for others in ("earlier_awards", "earlier_corrections"):
            data.pop(others, None)
    return CaseEvent(
        id=event.pk, kind=event.kind, at=event.at, actor=event.actor, text=event.text, data=data
    )


def _replay_data(event: DisputeEvent, *, every_card: bool) -> dict[str, Any]:
    """Return a kept replay with what it changed, which an earlier release did not keep."""
    data = dict(event.data)
    # The rest shows cards that the table never saw.
    shown = data if every_card else {"seats": data["seats"]}
    hand = checked_hands.of_numbers([event.dispute.hand]).get(event.dispute.hand)
    if hand and (finished := recheck.play_of(hand)):
        changes = replay_changes.changes(finished, data["lines"])
        if every_card or replay_changes.are_public(finished, changes):
            shown["changes"] = [asdict(each) for each in changes]
    return shown


def _altered_event(event: DisputeEvent, actor: Actor) -> CaseEvent:
    """Show an event whose columns may hold anything, such as cards under another kind."""
    is_shown = may(actor, Permission.AUDIT) and isinstance(event.data, dict)
    return CaseEvent(
        id=event.pk,
        kind=event.kind,
        at=event.at,
        actor=event.actor if isinstance(event.actor, dict) else {},
        text=event.text,
        data=event.data if is_shown else {},
        intact=False,
    )


def find_cases(actor: Actor, query: dict[str, Any]) -> CasePage:
    """Return a page of the cases that match a ``CaseQuery``. A player gets only their own."""
    every_case = Dispute.objects.prefetch_related("events")
    found = matching(every_case, query, hand="hand", player="player")
    if actor.role == Role.PLAYER:
        found = found.filter(player=actor.player)
    if "status" in query:
        found = cases.with_status(found, query["status"])
    if query.get("flagged") is not None and may(actor, Permission.WORK_CASES):
        if query["flagged"]:
            found = found.filter(events__kind=Kind.FLAGGED)
        else:
            found = found.exclude(events__kind=Kind.FLAGGED)
    page, cursor = page_of(found, query)
    hands = _results(page)
    loaded = [Case(each, list(each.events.all())) for each in page]
    checks = cases.check(loaded)
    views = [
        case_view(case, actor, hands[case.dispute.pk], checks[case.dispute.pk]) for case in loaded
    ]
    return CasePage(results=views, next=cursor)


def award_of(data: dict[str, Any]) -> disputes.Award | None:
    """Return the award in a ``DecisionBody``, or None if it rejects the case."""
    terms = {name: value for name, value in data.items() if name not in ("upheld", "reason")}
    valid = "amount" in terms if data["upheld"] else not terms
    if not valid:
        raise INVALID("An upheld case needs an amount, and a rejected one takes only a reason.")
    return disputes.Award(**terms) if terms else None


class Cases(Endpoint):
    """The routes that list and open cases."""

    @operation("list_disputes", permission=Permission.SEE_CASES, takes=CaseQuery, gives=CasePage)
    def get(self, call: Call) -> CasePage:
        """List the cases. A player gets their own."""
        if "player" in call.data:
            check_own(call, call.data["player"])
        return find_cases(call.actor, call.data)

    @operation(
        "open_dispute",
        permission=Permission.COMPLAIN,
        takes=NewCase,
        gives=CaseView,
        status=201,
        refuses=[*_CASE_PROBLEMS, problems.NOT_IN_HAND],
        example={"hand": 812, "statement": "I had the flush.", "claimed": 12000},
    )
    def post(self, call: Call) -> CaseView:
        """Open a case on a finished hand. The automatic re-check is attached at once."""
        return case_view(disputes.open_case(call.actor, **call.data), call.actor)


class OneCase(Endpoint):
    @operation("get_dispute", permission=Permission.SEE_CASES, gives=CaseView, refuses=[NOT_FOUND])
    def get(self, call: Call, case: int) -> CaseView:
        """Read a case. Notes and others' statements are for auditors and supervisors."""
        return case_view(cases.find_case(call.actor, case), call.actor)


class AddWords(Endpoint):
    @operation(
        "add_to_dispute",
        permission=Permission.COMPLAIN,
        takes=WordsBody,
        gives=CaseView,
        refuses=_CASE_PROBLEMS,
        example={"kind": "surveillance", "text": "Camera 14, 21:02 to 21:05"},
    )
    def post(self, call: Call, case: int) -> CaseView:
        """Add a statement, a note, or a surveillance reference."""
        kind = Kind(call.data["kind"])
        text = call.data["text"]
        return case_view(disputes.add_words(call.actor, case, kind, text), call.actor)


class AttachReplay(Endpoint):
    @operation(
        "attach_replay",
        permission=Permission.AUDIT,
        takes=Corrections,
        gives=CaseView,
        refuses=REPLAY_PROBLEMS,
        example={"swap": "9h 9d"},
    )
    def post(self, call: Call, case: int) -> CaseView:
        """Replay the hand with a correction, and keep the result in the case."""
        lines = call.data.get("lines")
        swap = call.data.get("swap")
        return case_view(disputes.attach_replay(call.actor, case, lines, swap), call.actor)


class Decide(Endpoint):
    @operation(
        "decide_dispute",
        permission=Permission.WORK_CASES,
        takes=DecisionBody,
        gives=CaseView,
        refuses=[*_CASE_PROBLEMS, problems.NOT_IN_HAND],
        example={
            "upheld": True,
            "reason": "The dealer misread a card.",
            "amount": 12000,
            "payee": 3,
        },
    )
    def post(self, call: Call, case: int) -> CaseView:
        """Uphold or reject a case. An award waits for a second person.

        It must name the earlier awards and corrections of its payee and its funder, which are among
        the case's `amendments`. Without strict controls, only one that repeats their sum must.
        """
        decided = disputes.decide(call.actor, case, call.data["reason"], award_of(call.data))
        return case_view(decided, call.actor)


class Review(Endpoint):
    @operation(
        "review_dispute",
        permission=Permission.APPROVE_AWARDS,
        takes=ReviewBody,
        gives=CaseView,
        refuses=[*_CASE_PROBLEMS, INSUFFICIENT_FUNDS, NOT_INDEPENDENT],
        example={"decision": 31, "approved": True},
    )
    def post(self, call: Call, case: int) -> CaseView:
        """Approve another's award, which posts it, or send the case back.

        The check of earlier awards and corrections is made again, as one may have come since.
        """
        return case_view(disputes.review(call.actor, case, **call.data), call.actor)


class SettleInCash(Endpoint):
    @operation(
        "settle_dispute",
        permission=Permission.HANDLE_CASH,
        takes=CashBody,
        gives=CaseView,
        refuses=[*_CASE_PROBLEMS, NO_DRAWER, IDENTITY_NEEDED],
    )
    def post(self, call: Call, case: int) -> CaseView:
        """Pay a case's `cash_due`, or collect what is `owed`."""
        given = identity_in(call.data)
        settled = disputes.settle_in_cash(
            call.actor, case, collect=call.data["collect"], identity=given
        )
        return case_view(settled, call.actor)
