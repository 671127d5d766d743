"""Tournaments: setting one up, seeing it, and a director's commands."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.paging import Page, PageQuery, page_of
from audit.api.shapes import Body, Done, Moment, Text, Whole
from audit.db.lookups import matching
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import INVALID, NAME_TAKEN, NOT_FOUND
from payouts.api.fields import Why

from ..models import Table, Tournament, TournamentTemplate
from ..presenters.tournament_terms_view import TermsView
from ..presenters.tournament_view import Presenter, TournamentSummary, TournamentView, current
from ..problems import HAND_IN_PLAY, INVALID_SETUP, SEAT_TAKEN, TOURNAMENT_STAGE
from ..rules.tournaments.deals import Method
from ..rules.tournaments.terms import WHOLE, TournamentTerms
from ..state.table_state import snapshot
from ..tournaments import changes, clock, deals, hand_for_hand, setup, signed
from ..tournaments.checks import complete_terms
from ..tournaments.running import at_tournament
from ..tournaments.state import find_tournament

IN_ANY = (NOT_FOUND, TOURNAMENT_STAGE)
_DIRECT = Permission.DIRECT_TOURNAMENTS


def _optional(within: bounds.Range, about: str | None = None) -> Whole:
    return Whole(*within, required=False, help_text=about)


class BlindLevelBody(Body):
    """A level, in chips. Leave the stakes out for a break."""

    seconds = Whole(*bounds.LEVEL_SECONDS)
    small = _optional(bounds.LEVEL_STAKE, "The small blind. In stud, the bring-in.")
    big = _optional(bounds.LEVEL_STAKE, "The big blind. In stud, the small bet.")
    ante = _optional(bounds.LEVEL_STAKE)


class MoreChipsBody(Body):
    """A rebuy or an add-on. All of its cost goes to the prize pool."""

    cost = Whole(1, bounds.TOURNAMENT_MONEY.most)
    chips = Whole(*bounds.TOURNAMENT_CHIPS)
    until = Whole(1, bounds.LEVEL_NUMBER.most, help_text="The last level in which it is sold.")


class BandBody(Body):
    """The prizes in a field of this many entries or more."""

    entries = Whole(*bounds.TOURNAMENT_ENTRIES)
    shares = serializers.ListField(
        child=Whole(1, WHOLE),
        min_length=1,
        max_length=bounds.PLACES_PAID.most,
        help_text="From first place down, in hundredths of a percent.",
    )


class TermsBody(Body):
    """A tournament's terms. `game`, `kind` and `most_players` are needed, or else a template."""

    name = Text(max_length=bounds.TOURNAMENT_NAME_LENGTH)
    template = Whole(required=False, help_text="It gives whatever is left out here.")
    game = Text(max_length=bounds.GAME_NAME_LENGTH, required=False)
    kind = serializers.ChoiceField(Table.Kind.values, required=False)
    tracking = serializers.ChoiceField(["seats", "full"], required=False)
    seats = _optional(bounds.SEAT, "At each table.")
    least_players = _optional(
        bounds.TOURNAMENT_PLAYERS, "With fewer at its start, it is cancelled."
    )
    most_players = _optional(bounds.TOURNAMENT_PLAYERS, "At one time. Any more are alternates.")
    chips = _optional(bounds.TOURNAMENT_CHIPS, "For each entry.")
    levels = BlindLevelBody(many=True, required=False)
    big_blind_ante = serializers.BooleanField(required=False)
    races = serializers.BooleanField(required=False, help_text="Or else stacks are rounded up.")
    entry = _optional(bounds.TOURNAMENT_MONEY, "The part of the price that goes to the prize pool.")
    fee = _optional(bounds.TOURNAMENT_MONEY)
    bounty = _optional(bounds.TOURNAMENT_MONEY)
    guarantee = _optional(bounds.TOURNAMENT_MONEY, "A second supervisor signs for it.")
    late_entry_until = _optional(bounds.LEVEL_NUMBER, "The last level in which one can enter.")
    re_entry_until = _optional(bounds.LEVEL_NUMBER)
    re_entries = _optional(bounds.RE_ENTRIES, "For each player.")
    rebuy = MoreChipsBody(required=False, allow_null=True)
    add_on = MoreChipsBody(required=False, allow_null=True)
    prizes = BandBody(many=True, required=False, help_text="With none, the usual shares are paid.")
    rounding = _optional(bounds.MONEY, "Prizes are multiples of this, as far as they can be.")
    clock_seconds = _optional(bounds.CLOCK_SECONDS)
    time_bank_seconds = _optional(bounds.TIME_BANK_SECONDS)
    pause_seconds = _optional(bounds.PAUSE_SECONDS)


class NewTournament(TermsBody):
    """A tournament to set up."""

    starts_at = Moment(required=False, help_text="Leave it out to start when it is full.")


class TournamentQuery(PageQuery):
    """Which tournaments to list."""

    status = serializers.CharField(required=False)
    current = serializers.BooleanField(
        default=False, help_text="Only those that are not over, or ended in the last twelve hours."
    )


class ClockBody(Body):
    """Where the clock is to stand."""

    step = _optional(bounds.LEVEL_NUMBER, "A place in the `levels`, from 0. By default, as now.")
    seconds_left = _optional(bounds.LEVEL_SECONDS, "By default, the whole of that level.")


class ChangeBody(Body):
    """One of the tournament's `changes`. Tables go by their numbers within it."""

    table = Whole()
    to_table = Whole(required=False, allow_null=True)
    seat = Whole(*bounds.SEAT, required=False, allow_null=True)
    to_seat = Whole(*bounds.SEAT, required=False, allow_null=True)


class CountedStack(Body):
    """The chips of one entry."""

    entry = Whole()
    stack = Whole(*bounds.MONEY)


class DealBody(Body):
    """How to work a deal out."""

    method = serializers.ChoiceField([each.value for each in Method])
    stacks = CountedStack(many=True, required=False, help_text="Where only seats are tracked.")


class TournamentPage(Page):
    results: list[TournamentSummary]


class TournamentAsked(TournamentView):
    """A tournament, after a command that may need a second signature."""

    request: int | None
    """If it does: what another supervisor must sign before anything changes."""


class TemplateView(Answer):
    """Terms that are kept to start from."""

    id: int
    name: str
    terms: TermsView


class TemplateList(Answer):
    results: list[TemplateView]


def view_of(call: Call, number: int) -> TournamentView:
    return Presenter(find_tournament(number), call.actor).whole()


def _terms_in(data: Mapping[str, Any]) -> TournamentTerms:
    given = {name: data[name] for name in data.keys() - {"name", "template", "starts_at"}}
    kept = setup.find_template(data["template"]).stored_terms if "template" in data else {}
    return complete_terms(kept | given)


def _template_view(template: TournamentTemplate) -> TemplateView:
    return TemplateView(id=template.pk, name=template.name, terms=template.stored_terms)


class Tournaments(Endpoint):
    @operation(
        "list_tournaments",
        permission=Permission.SEE_TOURNAMENTS,
        takes=TournamentQuery,
        gives=TournamentPage,
    )
    def get(self, call: Call) -> TournamentPage:
        """List the tournaments."""
        found = matching(Tournament.objects.all(), call.data, status="status")
        with snapshot():
            page, cursor = page_of(
                found.filter(current()) if call.data["current"] else found, call.data
            )
            summaries = [Presenter(each, call.actor).summary() for each in page]
        return TournamentPage(results=summaries, next=cursor)

    @operation(
        "create_tournament",
        permission=_DIRECT,
        takes=NewTournament,
        gives=TournamentAsked,
        status=201,
        refuses=[NOT_FOUND, NAME_TAKEN, INVALID_SETUP],
        example={
            "name": "Sit and go",
            "game": "NT",
            "kind": "electronic",
            "most_players": 6,
            "entry": 2000,
            "fee": 200,
        },
    )
    def post(self, call: Call) -> TournamentAsked:
        """Set a tournament up. Its terms cannot be changed afterwards."""
        data = call.data
        made = setup.create(call.actor, data["name"], _terms_in(data), data.get("starts_at"))
        request = setup.guarantee_request(made)
        return TournamentAsked(
            **dict(view_of(call, made.pk)), request=request.pk if request else None
        )


class OneTournament(Endpoint):
    @operation(
        "get_tournament",
        permission=Permission.SEE_TOURNAMENTS,
        gives=TournamentView,
        refuses=[NOT_FOUND],
    )
    def get(self, call: Call, number: int) -> TournamentView:
        """See a tournament's clock, field and prizes and, as a player, where you sit in it."""
        with snapshot():
            return view_of(call, number)


class DrawSeats(Endpoint):
    @operation("draw_tournament_seats", permission=_DIRECT, gives=TournamentView, refuses=IN_ANY)
    def post(self, call: Call, number: int) -> TournamentView:
        """Open the tables and seat the field before the start. Later entries are seated at once."""
        with at_tournament(number, call.actor) as state:
            clock.draw_seats(state)
        return view_of(call, number)


class StartClock(Endpoint):
    @operation("start_tournament_clock", permission=_DIRECT, gives=TournamentView, refuses=IN_ANY)
    def post(self, call: Call, number: int) -> TournamentView:
        """Start the tournament now, or start its clock again."""
        with at_tournament(number, call.actor) as state:
            clock.start(state)
        return view_of(call, number)


class StopClock(Endpoint):
    @operation("stop_tournament_clock", permission=_DIRECT, gives=TournamentView, refuses=IN_ANY)
    def post(self, call: Call, number: int) -> TournamentView:
        """Stop the clock. Hands in play are finished, and no other is dealt."""
        with at_tournament(number, call.actor) as state:
            clock.stop(state)
        return view_of(call, number)


class AdjustClock(Endpoint):
    @operation(
        "adjust_tournament_clock",
        permission=_DIRECT,
        takes=ClockBody,
        gives=TournamentView,
        refuses=IN_ANY,
        example={"seconds_left": 300},
    )
    def post(self, call: Call, number: int) -> TournamentView:
        """Go to another level, or change what is left of this one. Closed sales stay closed."""
        with at_tournament(number, call.actor) as state:
            clock.adjust(state, call.data.get("step"), call.data.get("seconds_left"))
        return view_of(call, number)


class ConfirmChange(Endpoint):
    @operation(
        "confirm_tournament_change",
        permission=_DIRECT,
        takes=ChangeBody,
        gives=TournamentView,
        refuses=[*IN_ANY, HAND_IN_PLAY, SEAT_TAKEN],
        example={"table": 1, "to_table": 2, "seat": 4},
    )
    def post(self, call: Call, number: int) -> TournamentView:
        """Confirm a move between live tables, a break, or the final table."""
        with at_tournament(number, call.actor) as state:
            changes.confirm(state, **call.data)
        return view_of(call, number)


class EndRound(Endpoint):
    @operation("end_tournament_round", permission=_DIRECT, gives=TournamentView, refuses=IN_ANY)
    def post(self, call: Call, number: int) -> TournamentView:
        """End a round of hand-for-hand play at tables that track only seats."""
        with at_tournament(number, call.actor) as state:
            hand_for_hand.end_round(state)
        return view_of(call, number)


class ProposeDeal(Endpoint):
    @operation(
        "propose_deal",
        permission=_DIRECT,
        takes=DealBody,
        gives=TournamentView,
        refuses=[*IN_ANY, HAND_IN_PLAY],
        example={"method": "icm"},
    )
    def post(self, call: Call, number: int) -> TournamentView:
        """Stop the clock, and propose a deal at the final table."""
        given = call.data.get("stacks", ())
        stacks = {each["entry"]: each["stack"] for each in given}
        if len(stacks) < len(given):
            raise INVALID("An entry is named twice.")
        with at_tournament(number, call.actor) as state:
            deals.propose(state, call.data["method"], stacks)
        return view_of(call, number)


class WithdrawDeal(Endpoint):
    @operation("withdraw_deal", permission=_DIRECT, gives=TournamentView, refuses=IN_ANY)
    def post(self, call: Call, number: int) -> TournamentView:
        """Withdraw the deal that is proposed. The clock stays stopped."""
        with at_tournament(number, call.actor) as state:
            deals.withdraw(state)
        return view_of(call, number)


class Cancel(Endpoint):
    @operation(
        "cancel_tournament", permission=_DIRECT, takes=Why, gives=TournamentAsked, refuses=IN_ANY
    )
    def post(self, call: Call, number: int) -> TournamentAsked:
        """Cancel a tournament, and refund everybody. After its start, a second supervisor signs."""
        with at_tournament(number, call.actor) as state:
            request = signed.cancel(state, call.data["reason"])
        return TournamentAsked(
            **dict(view_of(call, number)), request=request.pk if request else None
        )


class Templates(Endpoint):
    @operation("list_tournament_templates", permission=_DIRECT, gives=TemplateList)
    def get(self, call: Call) -> TemplateList:
        """List the terms that are kept to start from."""
        kept = TournamentTemplate.objects.order_by("name")
        return TemplateList(results=[_template_view(each) for each in kept])

    @operation(
        "save_tournament_template",
        permission=_DIRECT,
        takes=TermsBody,
        gives=TemplateView,
        refuses=[NOT_FOUND, INVALID_SETUP],
        example={"name": "Daily", "game": "NT", "kind": "live", "most_players": 45, "entry": 5000},
    )
    def post(self, call: Call) -> TemplateView:
        """Keep terms under a name, in place of any that it had."""
        return _template_view(
            setup.save_template(call.actor, call.data["name"], _terms_in(call.data))
        )


class RemoveTemplate(Endpoint):
    @operation("remove_tournament_template", permission=_DIRECT, gives=Done, refuses=[NOT_FOUND])
    def post(self, call: Call, number: int) -> Done:
        """Remove a template. Tournaments that were made from it stay as they are."""
        setup.remove_template(call.actor, number)
        return Done()
