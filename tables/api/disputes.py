"""Disputes."""

from datetime import datetime
from typing import Any

from rest_framework import serializers

from audit import cases
from audit.actors import Actor, Role
from audit.api.endpoint import Call, Endpoint, operation
from audit.api.paging import Page, PageQuery, page_of
from audit.api.shapes import Body, Text, Whole, id_filter
from audit.cases import Case, Kind
from audit.db.lookups import matching
from audit.models import Dispute, DisputeEvent
from audit.policy import bounds
from audit.policy.permissions import Permission, may
from audit.presenters.answers import Answer
from audit.problems import CASE_STATE, INVALID, NOT_FOUND
from payouts import adjustments
from payouts.api.fields import money
from payouts.api.players import check_own
from payouts.problems import INSUFFICIENT_FUNDS

from .. import problems
from ..history import disputes
from .history import REPLAY_PROBLEMS, Corrections

_OF_A_CASE = (NOT_FOUND, CASE_STATE)
_INTERNAL = (Kind.NOTE, Kind.SURVEILLANCE, Kind.REPLAY, Kind.FLAGGED, Kind.DECLINED)


def _words(**kwargs: Any) -> Text:
    return Text(max_length=bounds.CASE_TEXT_LENGTH, **kwargs)


class NewCase(Body):
    hand = Whole()
    statement = _words()
    seat = Whole(*bounds.SEAT, required=False, help_text="From staff: whose complaint it is.")
    claimed = money(required=False)


class WordsBody(Body):
    kind = serializers.ChoiceField(["statement", "note", "surveillance"], default="statement")
    text = _words()


class DecisionBody(Body):
    upheld = serializers.BooleanField()
    reason = _words()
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


class ReviewBody(Body):
    decision = Whole(help_text="The `id` of the `upheld` event that was read.")
    approved = serializers.BooleanField(help_text="False sends the case back to be decided again.")
    reason = _words(default="")


class CashBody(Body):
    collect = serializers.BooleanField(default=False, help_text="Take in what is owed.")


class CaseQuery(PageQuery):
    status = serializers.CharField(required=False)
    hand = id_filter()
    player = id_filter()
    flagged = serializers.BooleanField(required=False, allow_null=True)


class CaseEvent(Answer):
    id: int
    kind: str
    at: datetime
    actor: dict[str, Any]
    text: str
    data: dict[str, Any]


class CaseView(Answer):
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


class CasePage(Page):
    results: list[CaseView]


def case_view(case: Case, actor: Actor) -> CaseView:
    dispute, working = case.dispute, may(actor, Permission.WORK_CASES)
    outstanding = adjustments.outstanding(dispute.pk) if case.status == cases.UPHELD else {}
    return CaseView(
        **{name: getattr(dispute, name) for name in ("id", "hand", "table", "seat", "player")},
        claimed=dispute.claimed,
        status=case.status,
        flagged=working and bool(case.last(Kind.FLAGGED)),
        cash_due=outstanding.get("due", 0),
        owed=outstanding.get("owed", 0),
        events=[_event(e, actor) for e in case.events if working or _is_told(e, case, actor)],
    )


def _is_told(event: DisputeEvent, case: Case, actor: Actor) -> bool:
    """The player hears of their own words, the re-check, and a decision once it stands."""
    if event.kind == Kind.UPHELD:
        return case.status == cases.UPHELD and event is case.last(Kind.UPHELD)
    if event.kind in (Kind.OPENED, Kind.STATEMENT):
        return event.actor.get("staff") in (None, actor.staff)
    return event.kind not in _INTERNAL


def _event(event: DisputeEvent, actor: Actor) -> CaseEvent:
    data = dict(event.data)
    if event.kind == Kind.REPLAY and not may(actor, Permission.AUDIT):
        data = {"seats": data["seats"]}  # The rest shows cards that the table never saw.
    if event.kind == Kind.UPHELD and actor.role == Role.PLAYER:
        data |= {side: data[side] | {"player": None} for side in ("payee", "funder")}
    return CaseEvent(
        id=event.pk, kind=event.kind, at=event.at, actor=event.actor, text=event.text, data=data
    )


def find_cases(actor: Actor, query: dict[str, Any]) -> CasePage:
    found = matching(
        Dispute.objects.prefetch_related("events"), query, hand="hand", player="player"
    )
    if actor.role == Role.PLAYER:
        found = found.filter(player=actor.player)
    if "status" in query:
        found = cases.with_status(found, query["status"])
    if query.get("flagged") is not None and may(actor, Permission.WORK_CASES):
        found = (found.filter if query["flagged"] else found.exclude)(events__kind=Kind.FLAGGED)
    page, cursor = page_of(found, query)
    views = [case_view(Case(each, list(each.events.all())), actor) for each in page]
    return CasePage(results=views, next=cursor)


def award_of(data: dict[str, Any]) -> disputes.Award | None:
    terms = {name: value for name, value in data.items() if name not in ("upheld", "reason")}
    if data["upheld"] != ("amount" in terms) or (terms and not data["upheld"]):
        raise INVALID("An upheld case needs an amount, and a rejected one takes only a reason.")
    return disputes.Award(**terms) if terms else None


class Cases(Endpoint):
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
        refuses=[*_OF_A_CASE, problems.NOT_IN_HAND],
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
        refuses=_OF_A_CASE,
        example={"kind": "surveillance", "text": "Camera 14, 21:02 to 21:05"},
    )
    def post(self, call: Call, case: int) -> CaseView:
        """Add a statement, a note, or a surveillance reference."""
        kind, text = Kind(call.data["kind"]), call.data["text"]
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
        lines, swap = call.data.get("lines"), call.data.get("swap")
        return case_view(disputes.attach_replay(call.actor, case, lines, swap), call.actor)


class Decide(Endpoint):
    @operation(
        "decide_dispute",
        permission=Permission.WORK_CASES,
        takes=DecisionBody,
        gives=CaseView,
        refuses=[*_OF_A_CASE, problems.NOT_IN_HAND],
        example={
            "upheld": True,
            "reason": "The dealer misread a card.",
            "amount": 12000,
            "payee": 3,
        },
    )
    def post(self, call: Call, case: int) -> CaseView:
        """Uphold or reject a case. An award waits for a second person."""
        decided = disputes.decide(call.actor, case, call.data["reason"], award_of(call.data))
        return case_view(decided, call.actor)


class Review(Endpoint):
    @operation(
        "review_dispute",
        permission=Permission.APPROVE_AWARDS,
        takes=ReviewBody,
        gives=CaseView,
        refuses=[*_OF_A_CASE, INSUFFICIENT_FUNDS],
        example={"decision": 31, "approved": True},
    )
    def post(self, call: Call, case: int) -> CaseView:
        """Approve another's award, which posts it, or send the case back."""
        return case_view(disputes.review(call.actor, case, **call.data), call.actor)


class SettleInCash(Endpoint):
    @operation(
        "settle_dispute",
        permission=Permission.HANDLE_CASH,
        takes=CashBody,
        gives=CaseView,
        refuses=_OF_A_CASE,
    )
    def post(self, call: Call, case: int) -> CaseView:
        """Pay a case's `cash_due`, or collect what is `owed`."""
        return case_view(disputes.settle_in_cash(call.actor, case, **call.data), call.actor)
