"""Dispute cases: the list, one case, its report, and each step in working it."""

import hashlib
from base64 import b64encode
from collections.abc import Sequence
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
from audit.log import amending, checkpoints
from audit.log.journal import ACCESS, record
from audit.log.kinds import EntryKind
from audit.log.results import Amendment
from audit.models import Dispute
from audit.policy import bounds
from audit.policy.permissions import Permission, may
from audit.presenters import checked_hands
from audit.presenters.checked_hands import CheckedHand
from payouts.currency import show
from payouts.identity.checks import Identity

from ..api.disputes import case_view, find_cases
from ..history import awards, disputes
from ..history.awards import NetChange
from ..templatetags.floor import words
from .fields import GuestForm, IdField, MoneyField, WholeField
from .hand_story import People, describe_amendments, story_of
from .names import Names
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
        names = Names()
        upheld = [event for event in case.events if event.kind == Kind.UPHELD]
        decision = upheld[-1] if upheld else None
        hand = checked_hands.of_numbers([case.hand]).get(case.hand)
        story = story_of(hand, every_card=may(self.actor, Permission.AUDIT)) if hand else {}
        return super().get_context_data(
            **kwargs,
            **story,
            case=case,
            claimant=names.of("player", case.player),
            events=[(event, names.actor(event.actor)) for event in case.events],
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
    claimed = MoneyField(
        label="Amount claimed", required=False, help_text="In money, even in a tournament."
    )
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

    def __init__(
        self, seats: list[dict[str, Any]], earlier: Sequence[Amendment] = (), **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.earlier = {f"after_{each.kind}_{each.number}": each for each in earlier}
        for name, line in zip(self.earlier, describe_amendments(earlier), strict=True):
            label = f"This is on top of {line.what.lower()} ({line.moved.lower()})"
            self.fields[name] = forms.BooleanField(label=label, required=False)
        people = People(seats)
        parties = [(seat["seat"], f"Seat {seat['seat']}: {people.name(seat)}") for seat in seats]
        for name in ("payee", "funder"):
            self.fields[name].choices = [("", "The house"), *sorted(parties)]  # type: ignore[attr-defined]

    def award(self) -> disputes.Award:
        """Return the award that the valid form describes."""
        data = self.cleaned_data
        named = [each for name, each in self.earlier.items() if data[name]]
        return disputes.Award(
            **{name: data[name] for name in self.field_order},
            earlier_awards=amending.numbers_of(named, Amendment.Kind.AWARD),
            earlier_corrections=amending.numbers_of(named, Amendment.Kind.CORRECTION),
        )


def _with_names(changes: list[NetChange], hand: CheckedHand) -> list[tuple[NetChange, str]]:
    """Put beside each change the name of whoever played its seat."""
    players = {seat.seat: seat.player for seat in hand.seats}
    names = Names()
    return [(each, names.of("player", players.get(each.seat)) or "Guest") for each in changes]


class Uphold(OnACase):
    """The page that upholds a case with an award."""

    submit = "Uphold"
    about = "Nothing is paid until a supervisor, other than you, approves."
    form_class = AwardForm
    template_name = "console/case_uphold.html"

    def load(self, **path: Any) -> None:
        super().load(**path)
        self.hand = checked_hands.find(self.case.hand)
        self.result = self.hand.result

    def get_form_kwargs(self) -> dict[str, Any]:
        initial = {"amount": self.case.claimed, "payee": self.case.seat}
        seats = [{"seat": seat.seat, "player": seat.player} for seat in self.hand.seats]
        ours = {"seats": seats, "earlier": self.result.amendments, "initial": initial}
        return super().get_form_kwargs() | ours

    def get_form(self, form_class: Any = None) -> AwardForm:
        form: AwardForm = super().get_form(form_class)
        form.fields["reason"].required = "preview" not in self.request.POST
        self.form = form
        return form

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        """Add each seat's net, without the award as the form now has it, and with it."""
        context = super().get_context_data(**kwargs)
        terms = self.form.cleaned_data if self.form.is_bound else self.form.initial
        amount = terms.get("amount")
        changes = []
        for seat, parts in sorted(self.result.seats.items()):
            after = parts.money
            if seat == terms.get("payee"):
                after += amount or 0
            if seat == terms.get("funder"):
                after -= amount or 0
            changes.append(NetChange(seat, parts.money, after))
        return context | {
            "amount": amount,
            "tally": self.result.tally,
            "in_chips": self.hand.record.tournament,
            "changes": _with_names(changes, self.hand),
            "hand_faults": self.hand.faults,
            "amendments": describe_amendments(self.result.amendments, self.hand.record.tournament),
        }

    def form_valid(self, form: forms.Form) -> HttpResponse:
        """Uphold the case, unless only the award's effect was asked for."""
        if "preview" in self.request.POST:
            return self.render_to_response(self.get_context_data(form=form))
        return super().form_valid(form)

    def run(self, data: dict[str, Any]) -> str:
        disputes.decide(self.actor, self.case.id, data["reason"], self.form.award())
        return f"The case is upheld for {show(data['amount'])}, and waits for approval."


class Review(OnACase):
    """The base of the pages that answer an award. They show it, and what it would change."""

    permission = Permission.APPROVE_AWARDS
    template_name = "console/case_review.html"
    pays = False

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        case = cases.find_case(self.actor, self.case.id)
        award = case.last(Kind.UPHELD)
        if award is None or award.pk != self.kwargs["decision"]:
            return super().get_context_data(**kwargs) | {"may_send": False}
        if cases.altered_awards([self.case.id]):
            context = super().get_context_data(**kwargs, altered=True)
            return context | {"may_send": not self.pays}
        hand = checked_hands.find(self.case.hand)
        result = hand.result
        waits = case.status == cases.AWAITING_APPROVAL
        context = super().get_context_data(
            **kwargs,
            award=award,
            decider=Names().actor(award.actor),
            hand_faults=hand.faults,
            tally=result.tally,
            in_chips=hand.record.tournament,
            changes=_with_names(awards.net_changes(case), hand),
            amendments=describe_amendments(result.amendments, hand.record.tournament),
            unnamed=describe_amendments(awards.not_allowed_for(award, result) if waits else []),
            answered=not waits,
        )
        return context | {"may_send": waits}


class Approve(Review):
    """The page where a second person approves an award, which pays it."""

    submit = "Approve and pay"
    about = "The award is posted at once. The hand's own postings stay as they are."
    pays = True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(**kwargs)
        if award := context.get("award"):
            self.submit = f"Approve and pay {show(award.data['amount'])}"
        return context

    def run(self, data: dict[str, Any]) -> str:
        case = disputes.review(self.actor, self.case.id, self.kwargs["decision"], approved=True)
        award = next(event for event in case.events if event.pk == self.kwargs["decision"])
        return f"The award of {show(award.data['amount'])} is posted."


class SendBack(Review):
    """The page where a second person sends a case back to be decided again."""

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
    form_class = GuestForm

    def load(self, **path: Any) -> None:
        super().load(**path)
        self.about = self.what_is_outstanding()

    def what_is_outstanding(self) -> str:
        due = f"{show(self.case.cash_due)} is due in cash."
        hand = checked_hands.of_numbers([self.case.hand]).get(self.case.hand)
        if hand is None or hand.faults:
            return f"{due} Do not pay it: the hand fails its check. Call a supervisor."
        return due

    def run(self, data: dict[str, Any]) -> str:
        disputes.settle_in_cash(self.actor, self.case.id, collect=False, identity=Identity(**data))
        return f"Pay {show(self.case.cash_due)} in cash."


class Collect(PayCash):
    """The page where a cashier collects what is owed under an award."""

    submit = "Collect"

    def what_is_outstanding(self) -> str:
        return f"{show(self.case.owed)} is owed."

    def run(self, data: dict[str, Any]) -> str:
        disputes.settle_in_cash(self.actor, self.case.id, collect=True, identity=Identity(**data))
        return f"{show(self.case.owed)} in cash is collected."
