"""Dispute cases: the list, one case, its report, and each step in working it."""

import hashlib
from base64 import b64encode
from pathlib import Path
from typing import Any

from django import forms
from django.contrib.staticfiles import finders
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse, reverse_lazy
from django.utils import timezone

from audit import cases
from audit.cases import Kind
from audit.log import checkpoints
from audit.log.journal import ACCESS, record
from audit.log.kinds import EntryKind
from audit.models import Dispute
from audit.policy import bounds
from audit.policy.permissions import Permission, may
from payouts.currency import show

from ..api.disputes import case_view, find_cases
from ..history import disputes, recheck
from ..templatetags.floor import words
from .fields import IdField, MoneyField, WholeField
from .hand_story import People, hand_story
from .pages import CommandPage, Page
from .searches import PlayerField, Search, SearchPage, any_of


def _text_field(label: str, **kwargs: Any) -> forms.CharField:
    widget = forms.Textarea({"rows": 4})
    return forms.CharField(label=label, max_length=bounds.CASE_TEXT_LENGTH, widget=widget, **kwargs)


class CaseSearch(Search):
    """The filters of the list of cases."""

    status = any_of({status: words(status) for status in cases.STATUS_AFTER.values()})
    player = PlayerField()
    hand = IdField()
    flagged = forms.NullBooleanField(
        label="For the regulator", widget=forms.Select(choices=[("", "Any"), ("true", "Flagged")])
    )


class Cases(SearchPage):
    """The page that searches cases."""

    permission = Permission.SEE_CASES
    title = "Disputes"
    template_name = "console/cases.html"
    search_class = CaseSearch

    def results(self, query: dict[str, Any]) -> dict[str, Any]:
        page = find_cases(self.actor, query)
        people = People({"player": case.player} for case in page.results)
        rows = [(case, people.players.get(case.player or 0)) for case in page.results]
        return {"rows": rows, "cursor": page.next}


class CasePage(Page):
    """The page of one case, with the hand that it is about."""

    permission = Permission.SEE_CASES
    template_name = "console/case.html"

    def load(self, **path: Any) -> None:
        self.case = case_view(cases.find_case(self.actor, path["case"]), self.actor)
        self.title = f"Case {self.case.id}"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        case = self.case
        people = People([*(event.actor for event in case.events), {"player": case.player}])
        awards = [event for event in case.events if event.kind == Kind.UPHELD]
        decision = awards[-1] if awards else None
        closed = recheck.closing_entry(case.hand)
        story = hand_story(closed, every_card=may(self.actor, Permission.AUDIT))
        return super().get_context_data(
            **kwargs,
            **story,
            case=case,
            claimant=people.players.get(case.player or 0),
            events=[(event, people.name(event.actor)) for event in case.events],
            decision=decision,
            others=Dispute.objects.filter(hand=case.hand).exclude(pk=case.id),
        )


class Report(CasePage):
    """A case as one file that needs nothing else: to print, or to hand to a regulator."""

    permission = Permission.WORK_CASES

    def render_to_response(self, context: dict[str, Any], **kwargs: Any) -> HttpResponse:
        """Log the printing, and render the report with its style sheet inline."""
        record(ACCESS, self.actor, EntryKind.RECORD_CASE_PRINTED, {"dispute": self.case.id})
        context |= {"checkpoint": checkpoints.latest(), "keys": checkpoints.public_keys()}
        style = Path(str(finders.find("tables/report.css"))).read_text()
        context |= {"style": style, "now": timezone.now()}
        response = HttpResponse(render_to_string("console/case_report.html", context, self.request))
        digest = b64encode(hashlib.sha256(style.encode()).digest()).decode()
        response["Content-Security-Policy"] = f"default-src 'none'; style-src 'sha256-{digest}'"
        return response


class NewCase(forms.Form):
    """A complaint about a finished hand."""

    hand = IdField(label="Hand number")
    seat = WholeField(bounds.SEAT, label="Whose complaint: seat", required=False)
    claimed = MoneyField(label="Amount claimed", required=False)
    statement = _text_field("What is disputed")


class OpenCase(CommandPage):
    """The page that opens a case."""

    permission = Permission.COMPLAIN
    title = submit = "Open a case"
    form_class = NewCase
    success_url = reverse_lazy("admin:index")

    def get_initial(self) -> dict[str, Any]:
        return {"hand": self.request.GET.get("hand")}

    def run(self, data: dict[str, Any]) -> str:
        number = disputes.open_case(self.actor, **data).dispute.pk
        if may(self.actor, Permission.SEE_CASES):
            self.success_url = reverse_lazy("admin:case", args=[number])
        return f"Case {number} is open."


class OnACase(CommandPage):
    """The base of the commands about one case."""

    permission = Permission.WORK_CASES

    def load(self, **path: Any) -> None:
        self.case = case_view(cases.find_case(self.actor, path["case"]), self.actor)
        self.title = f"Case {self.case.id}: {self.submit.lower()}"

    def get_success_url(self) -> str:
        if not may(self.actor, Permission.SEE_CASES):
            return reverse("admin:index")
        return reverse("admin:case", args=[self.case.id])


class WordsForm(forms.Form):
    """A statement, a note or a surveillance reference."""

    kind = forms.ChoiceField(
        choices=[
            ("statement", "Statement"),
            ("note", "Note"),
            ("surveillance", "Surveillance reference"),
        ],
        initial="note",
        widget=forms.RadioSelect,
    )
    text = _text_field("Text")


class AddWords(OnACase):
    """The page that adds a statement, a note or a surveillance reference to a case."""

    permission = Permission.COMPLAIN
    submit = "Add to the case"
    form_class = WordsForm

    def get_form(self, form_class: Any = None) -> forms.Form:
        form: forms.Form = super().get_form(form_class)
        if not may(self.actor, Permission.WORK_CASES):
            del form.fields["kind"]  # All that they can add is a statement.
        return form

    def run(self, data: dict[str, Any]) -> str:
        kind = Kind(data.get("kind", Kind.STATEMENT))
        disputes.add_words(self.actor, self.case.id, kind, data["text"])
        return "It is in the case."


class ReasonForm(forms.Form):
    """The reason for a decision."""

    reason = _text_field("Reason")


class Reject(OnACase):
    """The page that rejects a case."""

    submit = "Reject"
    about = "The player is told the reason."
    form_class = ReasonForm

    def run(self, data: dict[str, Any]) -> str:
        disputes.decide(self.actor, self.case.id, data["reason"], None)
        return "The case is rejected."


class AwardForm(ReasonForm):
    """An award: how much, to which of the hand's seats, and from which."""

    amount = MoneyField(0)
    payee = forms.TypedChoiceField(label="Paid to", coerce=int, empty_value=None, required=False)
    in_cash = forms.BooleanField(label="Pay in cash, as a guest always is", required=False)
    funder = forms.TypedChoiceField(label="Funded by", coerce=int, empty_value=None, required=False)
    owed = forms.BooleanField(
        label="Record it as owed, and leave the account alone", required=False
    )
    field_order = ["amount", "payee", "in_cash", "funder", "owed"]

    def __init__(self, seats: list[dict[str, Any]], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        people = People(seats)
        parties = [(seat["seat"], f"Seat {seat['seat']}: {people.name(seat)}") for seat in seats]
        for name in ("payee", "funder"):
            self.fields[name].choices = [("", "The house"), *sorted(parties)]  # type: ignore[attr-defined]


class Uphold(OnACase):
    """The page that upholds a case with an award."""

    submit = "Uphold"
    about = "Nothing is paid until a supervisor, other than you, approves."
    form_class = AwardForm

    def get_form_kwargs(self) -> dict[str, Any]:
        initial = {"amount": self.case.claimed, "payee": self.case.seat}
        seats = recheck.closing_entry(self.case.hand).data["seats"]
        return super().get_form_kwargs() | {"seats": seats, "initial": initial}

    def run(self, data: dict[str, Any]) -> str:
        reason = data.pop("reason")
        disputes.decide(self.actor, self.case.id, reason, disputes.Award(**data))
        return "The case is upheld, and waits for approval."


class Approve(OnACase):
    """The page where a second person approves an award, which pays it."""

    permission = Permission.APPROVE_AWARDS
    submit = "Approve and pay"
    about = "The award is posted at once. The hand's own postings stay as they are."

    def run(self, data: dict[str, Any]) -> str:
        disputes.review(self.actor, self.case.id, self.kwargs["decision"], approved=True)
        return "The award is posted."


class SendBack(OnACase):
    """The page where a second person sends a case back to be decided again."""

    permission = Permission.APPROVE_AWARDS
    submit = "Send back"
    form_class = ReasonForm

    def run(self, data: dict[str, Any]) -> str:
        disputes.review(
            self.actor, self.case.id, self.kwargs["decision"], approved=False, reason=data["reason"]
        )
        return "The case is open again."


class PayCash(OnACase):
    """The page where a cashier pays an award that is due in cash."""

    permission = Permission.HANDLE_CASH
    submit = "Pay in cash"

    def run(self, data: dict[str, Any]) -> str:
        disputes.settle_in_cash(self.actor, self.case.id, collect=False)
        return f"Pay {show(self.case.cash_due)} in cash."


class Collect(PayCash):
    """The page where a cashier collects what is owed under an award."""

    submit = "Collect"

    def run(self, data: dict[str, Any]) -> str:
        disputes.settle_in_cash(self.actor, self.case.id, collect=True)
        return f"{show(self.case.owed)} in cash is collected."
