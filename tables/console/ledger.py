"""The hand ledger: searching it, opening a hand, and replaying one with a correction."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.http import HttpResponse
from django.urls import reverse

from audit.api.paging import page_of
from audit.api.record import HAND_CLASSES
from audit.log import search
from audit.log.hand_staff import OVERRULE
from audit.log.ledger import outcome_of
from audit.log.results import SeatNet
from audit.models import Dispute, HandSeat
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.presenters import checked_hands
from audit.presenters.proof import what_it_proves
from audit.problems import Refusal
from payouts.models import Player

from ..api.games import room_view
from ..gameplay.hand_log import IRREGULARITIES
from ..history import disputes, recheck
from ..models import Table, Tournament
from ..rules.games import GAMES
from ..rules.rulings.rulebooks import REPORTS
from ..templatetags.floor import words
from .fields import IdField, MoneyField, WholeField
from .hand_story import dealers_of, story_of
from .names import Names
from .pages import CommandPage, Page
from .searches import PlayerField, Search, SearchPage, any_of, dealer_field, moment_field
from .setup.tournament_fields import ChipsField

_YES_NO = [("", "Any"), ("true", "Yes"), ("false", "No")]
# A misdeal is void too, but by the rules. The filter by status finds every void hand.
_IN_FULL = REPORTS | {"void": "A supervisor made it void", "kill": "A supervisor killed a hand"}


class TournamentField(forms.ModelChoiceField):  # type: ignore[type-arg]
    """A choice of tournament, each with its date."""

    def label_from_instance(self, obj: Tournament) -> str:
        return obj.dated_name


class HandSearch(Search):
    """The filters of the hand ledger."""

    table = forms.ModelChoiceField(Table.objects.only("name").order_by("name"), empty_label="Any")
    tournament = TournamentField(Tournament.objects.order_by("-pk"), empty_label="Any")
    since = moment_field("From")
    until = moment_field("Until")
    player = PlayerField()
    hand_class = any_of({name: words(name) for name in HAND_CLASSES}, label="Hand held")
    hand = IdField(label="Hand number")
    day = forms.DateField(label="Gaming day", widget=forms.DateInput({"type": "date"}))
    game = any_of({code: game.name for code, game in GAMES.items()})
    seat = WholeField(bounds.SEAT)
    dealer = dealer_field()
    outcome = any_of({name: words(name) for name in ("won", "lost", "even")})
    status = any_of({name: words(name) for name in ("settled", "void", "unverified")})
    tracking = any_of(dict(Table.Tracking.choices), label="Level of tracking")
    min_pot = MoneyField(0, label="Pot of at least")
    max_pot = MoneyField(0, label="Pot of at most")
    irregularity = any_of(
        {"any": "Of any kind"}
        | {name: _IN_FULL.get(name) or words(name) for name in (*IRREGULARITIES, OVERRULE)}
    )
    floor = any_of(
        {"any": "Any call or ruling"} | {name: words(name) for name in search.FLOOR_RULINGS},
        label="The floor",
    )
    corrected = forms.NullBooleanField(widget=forms.Select(choices=_YES_NO))
    timeout = forms.NullBooleanField(widget=forms.Select(choices=_YES_NO))
    disputed = forms.NullBooleanField(widget=forms.Select(choices=_YES_NO))

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        if self.data.get("tournament"):
            for name in ("min_pot", "max_pot"):
                label = f"{self.fields[name].label}, in chips"
                self.fields[name] = ChipsField(bounds.MONEY, label=label, required=False)


class Ledger(SearchPage):
    """The page that searches finished hands."""

    permission = Permission.AUDIT
    title = "Hand ledger"
    template_name = "console/ledger.html"
    search_class = HandSearch

    def results(self, query: dict[str, Any]) -> dict[str, Any]:
        records, cursor = page_of(search.hands(query).prefetch_related("seats"), query)
        tables = Table.objects.only("name").in_bulk({record.table for record in records})
        disputed = Dispute.objects.filter(hand__in=[record.hand for record in records])
        cases = set(disputed.values_list("hand", flat=True))
        people = {seat.player or 0 for record in records for seat in record.seats.all()}
        players = dict(Player.objects.filter(pk__in=people).values_list("pk", "name"))
        names = Names()
        rows = []
        for hand in checked_hands.of_records(records):
            record = hand.record
            nets = hand.result.seats
            tally = hand.result.tally
            taken = tally.winners if tally else {}
            shown = _seat_to_show(hand.seats, nets, query, taken) if hand.seats else HandSeat()
            rows.append(
                {
                    "record": record,
                    "hand": hand,
                    "dealers": dealers_of(hand, names),
                    "table": tables.get(record.table),
                    "disputed": record.hand in cases,
                    "seat": shown,
                    "tally": tally,
                    "taken": taken.get(shown.seat),
                    "proves": what_it_proves(record),
                    "parts": nets[shown.seat],
                    "name": players.get(shown.player or 0, "Guest"),
                }
            )
        return {"rows": rows, "cursor": cursor}


def _seat_to_show(
    seats: Iterable[HandSeat],
    nets: dict[int, SeatNet],
    query: dict[str, Any],
    taken: Mapping[int, int],
) -> HandSeat:
    """Return the seat that a search asked for, or else whoever won most."""

    def rank(seat: HandSeat) -> tuple[bool, int]:
        net = nets[seat.seat].net
        facts = {
            "seat": seat.seat,
            "player": seat.player,
            "hand_class": seat.hand_class,
            "outcome": outcome_of(net),
        }
        return all(facts[name] == query[name] for name in facts.keys() & query.keys()), taken.get(
            seat.seat, net
        )

    return max(seats, key=rank)


class HandPage(Page):
    """The page of one finished hand, with every card and its re-check."""

    permission = Permission.AUDIT
    template_name = "console/hand.html"

    def load(self, **path: Any) -> None:
        self.hand = checked_hands.find(path["hand"])
        self.title = f"Hand {path['hand']}"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        story = story_of(self.hand, every_card=True)
        return super().get_context_data(
            **kwargs,
            **story,
            cases=Dispute.objects.filter(hand=self.hand.record.hand),
            setting={"room": room_view().model_dump(), "frames": story["frames"]},
        )


class CorrectionsForm(forms.Form):
    """The changes with which to replay a hand."""

    swap = forms.CharField(
        label="Exchange two cards",
        required=False,
        max_length=bounds.SWAP_LENGTH,
        help_text="Such as 9h 9d, if the dealer entered the one for the other.",
    )
    lines = forms.CharField(
        label="Or edit the moves",
        max_length=bounds.REPLAY_LINES.most * bounds.REPLAY_LINE_LENGTH,
        widget=forms.Textarea({"rows": 14, "spellcheck": "false"}),
        help_text="In hand notation: p1 is the first seat dealt, and amounts are in minor units.",
    )


class Replay(CommandPage):
    """The page that replays a hand with a correction.

    Trying a correction changes nothing. From a case, the result can be kept in it.
    """

    permission = Permission.AUDIT
    form_class = CorrectionsForm
    template_name = "console/replay.html"
    submit = "Replay"

    def load(self, **path: Any) -> None:
        hand = checked_hands.find(path["hand"])
        closed = hand.closed
        self.extra_context = {"record": hand.record}
        self.case = Dispute.objects.filter(hand=path["hand"], pk=path.get("case", 0)).first()
        self.title = f"Replay hand {path['hand']} with a correction"
        self.initial = {"lines": "\n".join(closed.data.get("lines", ()) if closed else ())}

    def get_success_url(self) -> str:
        if self.case:
            return reverse("admin:case", args=[self.case.pk])
        return reverse("admin:hand", args=[self.kwargs["hand"]])

    def form_valid(self, form: forms.Form) -> HttpResponse:
        """Keep the replay in the case if that was asked for, and otherwise only show it."""
        if self.case and "keep" in self.request.POST:
            return super().form_valid(form)
        try:
            data = form.cleaned_data
            result = recheck.what_if(self.kwargs["hand"], data["lines"].splitlines(), data["swap"])
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
            return self.form_invalid(form)
        return self.render_to_response(self.get_context_data(form=form, replay=result))

    def run(self, data: dict[str, Any]) -> str:
        lines = data["lines"].splitlines()
        disputes.attach_replay(self.actor, self.kwargs["case"], lines, data["swap"])
        return "The replay is in the case."
