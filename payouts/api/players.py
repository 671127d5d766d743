"""Players and their accounts."""

from collections.abc import Sequence
from datetime import date, datetime

from rest_framework import serializers

from audit import days
from audit.api.endpoint import Call, Endpoint, operation
from audit.api.paging import Page, PageQuery, page_of
from audit.api.shapes import Body, Done, RangeQuery, Text
from audit.db.lookups import matching
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import NAME_TAKEN, NOT_FOUND

from .. import players, protection
from ..cash import statements
from ..identity.details import FIELDS, Details
from ..models import Account, CashTotal, Player
from ..problems import CLOSED, LOCKED_OUT, WRONG_PIN
from . import fields
from .details import DETAILS_PROBLEMS, DetailsBody


class NewPlayer(DetailsBody):
    """A player to register. Under strict controls, the date of birth is required."""

    name = Text(max_length=bounds.PLAYER_NAME_LENGTH)
    pin = fields.pin()
    card = fields.card_number(required=False, help_text="Generated if left out.")


class NewPin(Body):
    """The PIN that replaces a player's present one."""

    pin = fields.pin()


class OwnPin(Body):
    """A player's present PIN, and the one to replace it."""

    pin = fields.pin()
    new_pin = fields.pin()


class PlayerQuery(PageQuery):
    """Filters for a page of players."""

    card = serializers.CharField(required=False)
    name = serializers.CharField(required=False, help_text="Any parts, in any case or accent.")
    other_id = serializers.CharField(required=False, help_text="In the room's other system.")


class StatementQuery(PageQuery, RangeQuery):
    """The gaming days of a statement."""

    first = serializers.DateField(required=False)
    last = serializers.DateField(required=False, help_text="Included.")


class PlayerView(Answer):
    """A player, with their balance and their limits."""

    id: int
    name: str
    card: str
    balance: int
    """In the account. Chips at a table are not counted."""
    locked_out: bool
    excluded_until: datetime | None
    barred_until: datetime | None = None
    closed: bool = False
    merged_into: int | None = None
    """The record that was kept, if this one was a duplicate."""
    loss_limit: int | None
    """For each gaming day."""
    next_loss_limit: int | None
    next_limit_from: date | None
    """If this is set, the limit becomes `next_loss_limit` on that gaming day."""
    cash_flagged: bool
    """Today's cash in, or cash out, has passed the set total. Told to staff alone."""


class PlayerPage(Page):
    results: list[PlayerView]


class StatementLine(Answer):
    """One movement of an account. Money that leaves it is negative."""

    posting: int
    kind: str
    at: datetime
    amount: int
    balance: int = 0
    """After it."""


class Statement(Page):
    """One page of an account's movements."""

    results: list[StatementLine]


def player_views(found: Sequence[Player], *, to_staff: bool = True) -> list[PlayerView]:
    """Present players with their balances. The cash flag is shown only ``to_staff``."""
    today = days.today()
    flags = CashTotal.objects.filter(player__in=found, day=today, flagged=True)
    flagged = set(flags.values_list("player", flat=True)) if to_staff else ()
    accounts = Account.objects.in_bulk(players.account_of(player.pk) for player in found)
    return [
        PlayerView(
            id=player.pk,
            name=player.name,
            card=player.card,
            balance=accounts[players.account_of(player.pk)].balance,
            locked_out=players.is_locked_out(player),
            excluded_until=player.excluded_until if protection.is_excluded(player) else None,
            barred_until=player.barred_until if protection.is_barred(player) else None,
            closed=player.closed_at is not None,
            merged_into=player.merged_into_id,
            loss_limit=protection.loss_limit(player),
            next_loss_limit=player.next_loss_limit,
            next_limit_from=protection.pending_from(player),
            cash_flagged=player.pk in flagged,
        )
        for player in found
    ]


def player_view(player_id: int, *, to_staff: bool = True) -> PlayerView:
    """Look up one player, and present them as ``player_views`` does."""
    return player_views([players.find_player(player_id)], to_staff=to_staff)[0]


def check_own(call: Call, player_id: int) -> None:
    """Refuse a kiosk that asks about anybody but the player who is signed in at it."""
    players.require_own(call.actor, player_id)


class Players(Endpoint):
    @operation(
        "list_players", permission=Permission.FIND_PLAYERS, takes=PlayerQuery, gives=PlayerPage
    )
    def get(self, call: Call) -> PlayerPage:
        """Find players by card or name."""
        found = players.named(call.data.get("name", ""))
        found = matching(found, call.data, card="card", other_id="details__other_id")
        page, cursor = page_of(found, call.data)
        return PlayerPage(results=player_views(page), next=cursor)

    @operation(
        "register_player",
        permission=Permission.REGISTER_PLAYERS,
        takes=NewPlayer,
        gives=PlayerView,
        status=201,
        refuses=[NAME_TAKEN, *DETAILS_PROBLEMS],
        example={"name": "Demo player 9", "pin": "4071", "birth_date": "1980-02-29"},
    )
    def post(self, call: Call) -> PlayerView:
        """Register a player, with an empty account."""
        given = {name: call.data.pop(name) for name in FIELDS if name in call.data}
        return player_view(players.register(call.actor, **call.data, details=Details(**given)).pk)


class OnePlayer(Endpoint):
    @operation(
        "get_player", permission=Permission.SEE_ACCOUNTS, gives=PlayerView, refuses=[NOT_FOUND]
    )
    def get(self, call: Call, player_id: int) -> PlayerView:
        """Read a player and the balance."""
        check_own(call, player_id)
        return player_view(player_id, to_staff=bool(call.actor.staff))


class PlayerStatement(Endpoint):
    @operation(
        "get_statement",
        permission=Permission.SEE_ACCOUNTS,
        takes=StatementQuery,
        gives=Statement,
        refuses=[NOT_FOUND],
    )
    def get(self, call: Call, player_id: int) -> Statement:
        """List every movement of a player's account."""
        check_own(call, player_id)
        legs = statements.movements(players.find_player(player_id).pk)
        legs = matching(legs, call.data, first="posting__day__gte", last="posting__day__lte")
        page, cursor = page_of(legs, call.data)
        balances = statements.balances_after(page)
        lines = [
            StatementLine(
                posting=leg.posting_id,
                kind=leg.posting.kind,
                at=leg.posting.at,
                amount=leg.amount,
                balance=balances[leg.pk],
            )
            for leg in page
        ]
        return Statement(results=lines, next=cursor)


class Unlock(Endpoint):
    @operation(
        "unlock_player",
        permission=Permission.UNLOCK_PLAYERS,
        gives=PlayerView,
        refuses=[NOT_FOUND, CLOSED],
    )
    def post(self, call: Call, player_id: int) -> PlayerView:
        """Lift a lock-out after wrong PINs."""
        return player_view(players.unlock(call.actor, player_id).pk)


class ResetPin(Endpoint):
    @operation(
        "reset_pin",
        permission=Permission.REGISTER_PLAYERS,
        takes=NewPin,
        gives=PlayerView,
        refuses=[NOT_FOUND, CLOSED],
        example={"pin": "5820"},
    )
    def post(self, call: Call, player_id: int) -> PlayerView:
        """Replace a PIN, which also lifts a lock-out."""
        return player_view(players.unlock(call.actor, player_id, call.data["pin"]).pk)


class ChangeOwnPin(Endpoint):
    @operation(
        "change_own_pin",
        permission=Permission.CHANGE_OWN_PIN,
        takes=OwnPin,
        gives=Done,
        refuses=[WRONG_PIN, LOCKED_OUT],
    )
    def post(self, call: Call) -> Done:
        """Replace the PIN of the player at this kiosk."""
        players.change_own_pin(call.actor, **call.data, attempt=call.key)
        return Done()
