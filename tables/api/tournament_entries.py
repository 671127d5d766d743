"""A tournament's entries: buying in, going out, and being paid."""

from rest_framework import serializers

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.paging import Page, PageQuery, page_of
from audit.api.shapes import Body, Whole
from audit.db.lookups import matching
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import INVALID, NOT_FOUND, NOT_INDEPENDENT
from payouts.api import fields
from payouts.api.fields import Asked, Why
from payouts.problems import (
    IDENTITY_NEEDED,
    INSUFFICIENT_FUNDS,
    LOCKED_OUT,
    LOSS_LIMIT,
    NO_DRAWER,
    NOT_ADMITTED,
    WRONG_PIN,
)

from .. import problems
from ..models import Entrant
from ..presenters.table_view import TableView, table_view
from ..presenters.tournament_view import EntrantView, Presenter, TournamentView
from ..state.table_state import find_table, read_table, snapshot
from ..tournaments import deals, entries, knockouts, prizes, signed, undoing
from ..tournaments.entries import Paying
from ..tournaments.running import at_tournament
from ..tournaments.state import find_tournament
from .tournaments import IN_ANY, view_of

_AT_THE_CAGE = (*IN_ANY, NO_DRAWER, IDENTITY_NEEDED, INSUFFICIENT_FUNDS, WRONG_PIN, LOCKED_OUT)
_OF_BUYING = (*_AT_THE_CAGE, LOSS_LIMIT, *NOT_ADMITTED)
_ENTER = Permission.ENTER_TOURNAMENTS
_DIRECT = Permission.DIRECT_TOURNAMENTS


class PayingBody(Body):
    """How money changes hands. A kiosk sends none of this, and uses its player's account."""

    in_cash = serializers.BooleanField(default=False, help_text="For a cashier.")
    pin = fields.pin(required=False, help_text="The player's, at the cage.")
    document = fields.document()


class EntryBody(PayingBody):
    """Who enters, and how they pay."""

    player = Whole(required=False, help_text="For a cashier.")


class EntryQuery(PageQuery):
    """Which entries to list."""

    status = serializers.CharField(required=False)


class PutBackBody(Why):
    """Why a player is put back in."""

    chips = Whole(
        1,
        bounds.LEVEL_STAKE.most,
        required=False,
        help_text="What they should have, if a live hand that was tracked in full left them none.",
    )


class DealAnswer(Body):
    """A player's answer to a deal."""

    deal = Whole(help_text="Its `number`, so that nobody agrees to one that they have not seen.")
    agrees = serializers.BooleanField()
    pin = fields.pin(required=False, help_text="The player's, when a supervisor sends this.")


class SeatOut(Body):
    """A seat that has lost its last chip."""

    seat = Whole(*bounds.SEAT)
    by = serializers.ListField(
        child=Whole(*bounds.SEAT),
        default=list,
        max_length=bounds.SEAT.most,
        help_text="The seats that won the pot which held it. They share any bounty.",
    )
    stack = Whole(
        *bounds.MONEY_OR_NONE,
        default=0,
        help_text="At the start of the hand. It is needed if several are out.",
    )


class KnockoutsBody(Body):
    """Everybody who went out in one hand."""

    out = SeatOut(many=True, allow_empty=False)


class EntrantPage(Page):
    results: list[EntrantView]


class EntrantRefund(Answer):
    """How asking for a refund ended."""

    request: int | None
    """What a supervisor must sign first, if it is not done yet."""


def _paying(call: Call) -> Paying:
    data = call.data
    return Paying(data["in_cash"], data.get("pin"), data["document"], attempt=call.key)


def _entrant_view(call: Call, number: int, entry: int) -> EntrantView:
    presenter = Presenter(find_tournament(number), call.actor)
    if entry not in presenter.entrants:
        raise NOT_FOUND(f"{presenter.tournament} has no entry {entry}.")
    return presenter.entrant(presenter.entrants[entry])


class Entries(Endpoint):
    @operation(
        "list_tournament_entries",
        permission=Permission.SEE_TOURNAMENTS,
        takes=EntryQuery,
        gives=EntrantPage,
        refuses=[NOT_FOUND],
    )
    def get(self, call: Call, number: int) -> EntrantPage:
        """List a tournament's entries, with their seats, chips, places and prizes."""
        with snapshot():
            presenter = Presenter(find_tournament(number), call.actor)
            rows = matching(Entrant.objects.filter(tournament=number), call.data, status="status")
            page, cursor = page_of(rows.select_related("player"), call.data, by="number")
            return EntrantPage(results=list(map(presenter.entrant, page)), next=cursor)

    @operation(
        "enter_tournament",
        permission=_ENTER,
        takes=EntryBody,
        gives=EntrantView,
        status=201,
        refuses=[*_OF_BUYING, problems.ALREADY_ENTERED],
        example={"player": 7, "in_cash": True},
    )
    def post(self, call: Call, number: int) -> EntrantView:
        """Enter or re-enter a player. The answer is the ticket."""
        player = call.data.get("player") or call.actor.player
        if player is None:
            raise INVALID("Name the player.")
        with at_tournament(number, call.actor) as state:
            entrant = entries.enter(state, player, _paying(call))
        return _entrant_view(call, number, entrant.number)


class OneEntry(Endpoint):
    @operation(
        "get_tournament_entry",
        permission=Permission.SEE_TOURNAMENTS,
        gives=EntrantView,
        refuses=[NOT_FOUND],
    )
    def get(self, call: Call, number: int, entry: int) -> EntrantView:
        """See one entry."""
        with snapshot():
            return _entrant_view(call, number, entry)


class Refund(Endpoint):
    @operation(
        "refund_tournament_entry",
        permission=_ENTER,
        gives=EntrantRefund,
        refuses=[*IN_ANY, problems.SEAT_IN_HAND],
    )
    def post(self, call: Call, number: int, entry: int) -> EntrantRefund:
        """Take an entry back. A cashier's refund in cash, or after the start, needs a signature."""
        with at_tournament(number, call.actor) as state:
            request = signed.take_back(state, entry)
        return EntrantRefund(request=request.pk if request else None)


class Rebuy(Endpoint):
    @operation("rebuy", permission=_ENTER, takes=PayingBody, gives=EntrantView, refuses=_OF_BUYING)
    def post(self, call: Call, number: int, entry: int) -> EntrantView:
        """Buy a rebuy. Its chips play from the next hand."""
        with at_tournament(number, call.actor) as state:
            entries.rebuy(state, entry, _paying(call))
        return _entrant_view(call, number, entry)


class AddOn(Endpoint):
    @operation(
        "buy_tournament_add_on",
        permission=_ENTER,
        takes=PayingBody,
        gives=EntrantView,
        refuses=_OF_BUYING,
    )
    def post(self, call: Call, number: int, entry: int) -> EntrantView:
        """Buy an entry's one add-on. Its chips play from the next hand."""
        with at_tournament(number, call.actor) as state:
            entries.add_on(state, entry, _paying(call))
        return _entrant_view(call, number, entry)


class RefundPurchase(Endpoint):
    @operation(
        "refund_tournament_purchase",
        permission=Permission.HANDLE_CASH,
        gives=Asked,
        refuses=[*IN_ANY, problems.SEAT_IN_HAND],
    )
    def post(self, call: Call, number: int, entry: int) -> Asked:
        """Ask to take back an entry's last rebuy or add-on, with its chips. A supervisor signs."""
        with at_tournament(number, call.actor) as state:
            return Asked(request=signed.take_back_purchase(state, entry).pk)


class DeclineRebuy(Endpoint):
    @operation(
        "decline_rebuy", permission=Permission.DECLINE_REBUYS, gives=EntrantView, refuses=IN_ANY
    )
    def post(self, call: Call, number: int, entry: int) -> EntrantView:
        """Go out at once, having lost the last chip, without waiting for `rebuy_by`."""
        with at_tournament(number, call.actor) as state:
            knockouts.decline_rebuy(state, entry)
        return _entrant_view(call, number, entry)


class Remove(Endpoint):
    @operation(
        "remove_tournament_entry", permission=_DIRECT, takes=Why, gives=Asked, refuses=IN_ANY
    )
    def post(self, call: Call, number: int, entry: int) -> Asked:
        """Ask to take a player out, with their chips. A second supervisor signs."""
        with at_tournament(number, call.actor) as state:
            return Asked(request=signed.ask_to_remove(state, entry, call.data["reason"]).pk)


class PutBack(Endpoint):
    @operation(
        "put_back_tournament_entry",
        permission=_DIRECT,
        takes=PutBackBody,
        gives=EntrantView,
        refuses=IN_ANY,
    )
    def post(self, call: Call, number: int, entry: int) -> EntrantView:
        """Undo a wrong elimination, unless that would change a prize that has been paid."""
        with at_tournament(number, call.actor) as state:
            undoing.put_back(state, entry, **call.data)
        return _entrant_view(call, number, entry)


class AnswerDeal(Endpoint):
    @operation(
        "answer_deal",
        permission=Permission.ANSWER_DEALS,
        takes=DealAnswer,
        gives=TournamentView,
        refuses=[*IN_ANY, WRONG_PIN, LOCKED_OUT, NOT_INDEPENDENT],
        example={"deal": 14, "agrees": True},
    )
    def post(self, call: Call, number: int, entry: int) -> TournamentView:
        """Agree to a deal, or turn it down. The last to agree ends the tournament."""
        with at_tournament(number, call.actor) as state:
            deals.answer(state, entry, **call.data, attempt=call.key)
        return view_of(call, number)


class PayPrize(Endpoint):
    @operation(
        "pay_tournament_prize",
        permission=Permission.HANDLE_CASH,
        takes=PayingBody,
        gives=EntrantView,
        refuses=[*_AT_THE_CAGE, NOT_INDEPENDENT],
        example={"in_cash": True, "pin": "0417"},
    )
    def post(self, call: Call, number: int, entry: int) -> EntrantView:
        """Pay a prize that waits at the cage: in cash for the player's PIN, or into the account."""
        with at_tournament(number, call.actor) as state:
            prizes.pay_at_the_cage(state, entry, _paying(call))
        return _entrant_view(call, number, entry)


class ClaimAgain(Endpoint):
    @operation("claim_tournament_prize", permission=_DIRECT, gives=EntrantView, refuses=IN_ANY)
    def post(self, call: Call, number: int, entry: int) -> EntrantView:
        """Put a prize that was refused under To sign once more."""
        with at_tournament(number, call.actor) as state:
            signed.claim_again(state, entry)
        return _entrant_view(call, number, entry)


class RecordKnockouts(Endpoint):
    @operation(
        "record_knockouts",
        permission=Permission.RECORD_KNOCKOUTS,
        takes=KnockoutsBody,
        gives=TableView,
        refuses=[
            *IN_ANY,
            problems.NOT_YOUR_TABLE,
            problems.WRONG_KIND,
            problems.FROZEN,
            problems.HAND_IN_PLAY,
        ],
        example={"out": [{"seat": 4, "by": [7]}]},
    )
    def post(self, call: Call, table_id: int) -> TableView:
        """Say who went out in one hand at a tournament's live table, and to whom."""
        table = find_table(table_id)
        if not (table.tournament and table.steering):
            raise problems.WRONG_KIND(f"{table.name} is no tournament's table.")
        outs = [knockouts.Out(**each) for each in call.data["out"]]
        with at_tournament(table.tournament, call.actor) as state:
            knockouts.record(state, table.steering["number"], outs)
        return table_view(read_table(table_id, call.actor))
