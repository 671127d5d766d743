"""Tournaments: the list, one tournament's page, and its director's commands."""

from contextlib import AbstractContextManager
from datetime import timedelta
from typing import Any

from django import forms
from django.urls import reverse

from audit import signatures
from audit.policy import bounds
from audit.policy.permissions import Permission
from payouts.currency import show

from ..models import Tournament, TournamentTemplate
from ..presenters.tournament_view import EntrantView, Presenter, step_view
from ..rules.tournaments.deals import Method
from ..state.table_state import snapshot
from ..tournaments import changes, clock, deals, hand_for_hand, refunds, signed
from ..tournaments.running import at_tournament
from ..tournaments.state import TournamentState, find_tournament
from .fields import ReasonForm, WholeField
from .pages import CommandPage, Page
from .setup.tournament_fields import ChipsField
from .to_sign import signing_url

_LATEST_OVER = 20
_MOVES_SHOWN_FOR = timedelta(minutes=10)


class TournamentList(Page):
    """The page that lists the tournaments, and the templates to start one from."""

    permission = Permission.SEE_TOURNAMENTS
    title = "Tournaments"
    template_name = "console/tournaments.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        on = Tournament.objects.filter(ended_at=None).order_by("starts_at", "pk")
        over = Tournament.objects.exclude(ended_at=None).order_by("-ended_at")[:_LATEST_OVER]
        with snapshot():
            summaries = [Presenter(each, self.actor).summary() for each in (*on, *over)]
        templates = TournamentTemplate.objects.order_by("name")
        return super().get_context_data(**kwargs, tournaments=summaries, templates=templates)


class TournamentPage(Page):
    """The page of one tournament: its clock, what its tables need, and its entries."""

    permission = Permission.SEE_TOURNAMENTS
    template_name = "console/tournament.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        with snapshot():
            row = find_tournament(self.kwargs["tournament"])
            presenter = Presenter(row, self.actor)
            view = presenter.whole()
            entrants = [presenter.entrant(each) for each in presenter.entrants.values()]
            requests = signatures.waiting(refunds.subject_of(row.pk))
            waiting = [signatures.act_of(each).summary().what for each in requests]
            deal_is_off = deals.why_off(row) if row.level_ends is None else None
        self.title = row.name
        lately = view.server_time - _MOVES_SHOWN_FOR
        moved = [e for e in entrants if e.came_from and e.seated_at and e.seated_at > lately]
        orders = {e.number: e.exit["order"] for e in presenter.entrants.values() if e.exit}
        return super().get_context_data(
            **kwargs,
            tournament=view,
            waiting=waiting,
            deal_is_off=deal_is_off,
            moved=sorted(moved, key=lambda each: each.name or "") if row.terms.is_live else [],
            entrants=sorted(entrants, key=lambda each: _rank(each, orders.get(each.number, 0))),
            steps=[step_view(row, step) for step in range(len(row.terms.levels))],
        )


def _rank(entrant: EntrantView, order: int) -> tuple[int, ...]:
    """Put those who play first, by seat. Then come those who wait, and the others by finish."""
    stage = ("playing", "waiting", "out", "refunded").index(entrant.status)
    if entrant.status == "out":
        return stage, -order, entrant.place or 0
    return stage, entrant.table_number or 0, entrant.seat or 0


class InATournament(CommandPage):
    """The base of the pages that run one command in a tournament, and go back to it."""

    permission = Permission.DIRECT_TOURNAMENTS

    def load(self, **path: Any) -> None:
        self.tournament = find_tournament(path["tournament"])
        self.success_url = reverse("admin:tournament", args=[self.tournament.pk])

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"title": f"{self.title}: {self.tournament}"}

    def locked(self) -> AbstractContextManager[TournamentState]:
        return at_tournament(self.tournament.pk, self.actor)


class DrawSeats(InATournament):
    """The page that opens the tables before the start."""

    title = submit = "Draw the seats"
    about = "The tables open, so that dealers can sign on. Later entries are seated at once."

    def run(self, data: dict[str, Any]) -> str:
        with self.locked() as state:
            clock.draw_seats(state)
        return "The seats are drawn."


class StartClock(InATournament):
    """The page that starts the tournament, or its clock again."""

    title = submit = "Start the clock"

    def run(self, data: dict[str, Any]) -> str:
        with self.locked() as state:
            clock.start(state)
        return "The clock is running."


class StopClock(InATournament):
    """The page that stops the clock."""

    title = submit = "Stop the clock"
    about = "Hands in play are finished, and no other is dealt until you start it again."

    def run(self, data: dict[str, Any]) -> str:
        with self.locked() as state:
            clock.stop(state)
        return "The clock is stopped."


class ClockForm(forms.Form):
    """Where the clock is to stand."""

    step = forms.TypedChoiceField(label="Level", coerce=int)
    minutes = WholeField(
        bounds.Range(0, 1440),
        label="Minutes left",
        required=False,
        help_text="Leave both empty for the whole level.",
    )
    seconds = WholeField(bounds.Range(0, 59), label="And seconds", required=False)


class AdjustClock(InATournament):
    """The page that changes the level, or what is left of it."""

    title = submit = "Adjust the clock"
    about = "Once entries and rebuys have closed, going back does not open them again."
    form_class = ClockForm

    def get_form(self, form_class: Any = None) -> forms.Form:
        form: forms.Form = super().get_form(form_class)
        now = self.tournament.step
        count = max(len(self.tournament.terms.levels), now + 2)
        steps = (step_view(self.tournament, step) for step in range(count))
        form.fields["step"].choices = [  # type: ignore[attr-defined]
            (each.step, f"Level {each.level}: {each.stakes}" if each.level else each.stakes)
            for each in steps
        ]
        form.initial["step"] = now
        return form

    def run(self, data: dict[str, Any]) -> str:
        is_whole = data["minutes"] is None and data["seconds"] is None
        left = max(1, 60 * (data["minutes"] or 0) + (data["seconds"] or 0))
        with self.locked() as state:
            clock.adjust(state, data["step"], None if is_whole else left)
        return "The clock is adjusted. New stakes apply from the next hand."


class MoveForm(forms.Form):
    """Who moves, and to which seat."""

    seat = forms.TypedChoiceField(label="Who moves", coerce=int)
    to_seat = forms.TypedChoiceField(label="To seat", coerce=int)


class ConfirmChange(InATournament):
    """The page that confirms a move between live tables, a break, or the final table."""

    title = "Change the tables"
    submit = "Confirm"

    def load(self, **path: Any) -> None:
        super().load(**path)
        self.ends = (path["giving"], path.get("taking"))
        self.presenter = Presenter(self.tournament, self.actor)
        due = self.presenter.whole().changes
        self.change = next((c for c in due if (c.table, c.to_table) == self.ends), None)
        self.about = self.change.says if self.change else "That change is not due."

    def get_form(self, form_class: Any = None) -> forms.Form:
        change = self.change
        if change is None or change.to_table is None:
            return forms.Form(**self.get_form_kwargs())
        form = MoveForm(**self.get_form_kwargs())
        seated = map(self.presenter.entrant, self.presenter.playing)
        movers = sorted(
            (each.seat, each.name) for each in seated if each.table_number == change.table
        )
        free = self.presenter.plan.layouts()[change.to_table].free(self.tournament.terms.seats)
        choices: dict[str, list[tuple[int | None, str]]] = {
            "seat": [(seat, f"Seat {seat}: {name}") for seat, name in movers],
            "to_seat": [(seat, f"Table {change.to_table}, seat {seat}") for seat in free],
        }
        for name, each in choices.items():
            form.fields[name].choices = [("", "Choose"), *each]  # type: ignore[attr-defined]
        form.initial = {"seat": change.seat, "to_seat": change.to_seat}
        return form

    def run(self, data: dict[str, Any]) -> str:
        with self.locked() as state:
            changes.confirm(state, *self.ends, **data)
        return "Tell the players their new seats."


class EndRound(InATournament):
    """The page that ends a round of hand-for-hand play."""

    title = submit = "End the round"
    about = (
        "Do this once every table has played its hand, and its dealer has said who is out. "
        "Those who are out at different tables then tie."
    )

    def run(self, data: dict[str, Any]) -> str:
        with self.locked() as state:
            hand_for_hand.end_round(state)
        return (
            "Tell the dealers to deal one more hand."
            if state.tournament.round
            else "The bubble has burst."
        )


class DealForm(forms.Form):
    """How to work a deal out. Where the stacks are not known, it has a field for each."""

    method = forms.ChoiceField(
        label="Divide the prizes",
        choices=[(Method.ICM, "By ICM"), (Method.CHIPS, "By chips")],
        help_text="By chips, each gets the lowest prize that is left, and the rest goes by stack. "
        "ICM gives each the prize that their stack can expect.",
    )


class ProposeDeal(InATournament):
    """The page that proposes a deal."""

    title = submit = "Propose a deal"
    about = "The clock stops. Nothing is paid unless every player agrees."
    form_class = DealForm

    def get_form(self, form_class: Any = None) -> forms.Form:
        form: forms.Form = super().get_form(form_class)
        presenter = Presenter(self.tournament, self.actor)
        is_final = len(presenter.playing) <= self.tournament.terms.seats
        if is_final and not self.tournament.terms.counts_chips:
            for each in sorted(
                map(presenter.entrant, presenter.playing), key=lambda e: e.seat or 0
            ):
                label = f"Chips of {each.name}, seat {each.seat}"
                form.fields[f"entry_{each.number}"] = ChipsField(bounds.MONEY, label=label)
        return form

    def run(self, data: dict[str, Any]) -> str:
        method = data.pop("method")
        stacks = {int(name.removeprefix("entry_")): chips for name, chips in data.items()}
        with self.locked() as state:
            deals.propose(state, method, stacks)
        return "Show each player their share."


class WithdrawDeal(InATournament):
    """The page that withdraws a deal."""

    title = submit = "Withdraw the deal"

    def run(self, data: dict[str, Any]) -> str:
        with self.locked() as state:
            deals.withdraw(state)
        return "There is no deal. Start the clock to play on."


class Cancel(InATournament):
    """The page that cancels a tournament."""

    title = submit = "Cancel the tournament"
    cancel = "Leave it"
    form_class = ReasonForm

    def load(self, **path: Any) -> None:
        super().load(**path)
        self.about = (
            f"All that each player paid, {show(self.tournament.terms.price)} an entry, goes to "
            "their account. After the start, another supervisor must sign."
        )

    def run(self, data: dict[str, Any]) -> str:
        with self.locked() as state:
            request = signed.cancel(state, data["reason"])
        if request is None:
            return "It is cancelled, and everybody is refunded."
        self.success_url = signing_url(request, str(self.success_url))
        return "Play goes on until another supervisor has signed."
