"""Buying into a tournament: an entry, a re-entry, a rebuy or an add-on."""

from dataclasses import dataclass

from audit.actors import Role
from audit.log.kinds import EntryKind
from audit.policy import bounds, controls
from audit.policy.permissions import Permission, require
from audit.problems import FORBIDDEN, INVALID
from payouts import cage, players, protection
from payouts.cash.transactions import transact
from payouts.identity import checks
from payouts.identity.checks import Identity
from payouts.models import Player, PostingKind

from ..models import Entrant, Tournament
from ..problems import ALREADY_ENTERED, TOURNAMENT_STAGE
from ..wagers import loss_limits
from . import accounts, stages
from .state import TournamentState


@dataclass(frozen=True)
class Paying:
    """How something is paid for. A cashier takes cash, or the PIN to draw on the account."""

    in_cash: bool = False
    pin: str | None = None
    document: str = ""  # For large cash.
    attempt: str = ""


def enter(state: TournamentState, player_id: int, paying: Paying) -> Entrant:
    """Enter a player. The entry waits for the start or for a seat, which ``running`` gives it."""
    require(state.actor, Permission.ENTER_TOURNAMENTS)
    players.require_own(state.actor, player_id)
    state.require_status(Tournament.Status.REGISTERING, Tournament.Status.RUNNING)
    own = [each for each in stages.counted(state.entrants.values()) if each.player_id == player_id]
    if any(each.is_in for each in own):
        raise ALREADY_ENTERED(f"That player is in {state.tournament} already.")
    if reason := why_no_entry(state.tournament, len(own)):
        raise TOURNAMENT_STAGE(reason)
    bounds.TOURNAMENT_ENTRIES.check(len(state.entrants) + 1, "The number of entries")
    terms = state.terms
    player = _buyer(state, player_id, terms.price, paying, "entry")
    entrant = Entrant.objects.create(
        tournament=state.tournament,
        number=len(state.entrants) + 1,
        player=player,
        in_cash=paying.in_cash,
    )
    state.include(entrant)
    accounts.open_stack(entrant)
    state.log(EntryKind.TOURNAMENT_ENTERED, entrant, in_cash=paying.in_cash)
    _take_payment(state, entrant, PostingKind.TOURNAMENT_ENTRY, terms.price, paying, terms.fee)
    return entrant


def why_no_entry(tournament: Tournament, earlier: int) -> str | None:
    """Return why a player who is not in cannot enter, having had some ``earlier`` entries."""
    if not earlier:
        return None if stages.takes_entries(tournament) else f"Entry to {tournament} has closed."
    if not tournament.terms.re_entry_until:
        return f"That player has been in {tournament}, which has no re-entry."
    if not stages.takes_re_entries(tournament):
        return f"Re-entry to {tournament} has closed."
    if earlier > tournament.terms.re_entries:
        return f"That player has had all the re-entries that {tournament} allows."
    return None


def rebuy(state: TournamentState, number: int, paying: Paying) -> None:
    """Sell a rebuy to an entry that has no more than the starting chips, or has just lost all."""
    entrant = _own_entry(state, number)
    offer = state.terms.rebuy
    if offer is None or not (stages.sells_rebuys(state.tournament) or entrant.rebuy_by):
        raise TOURNAMENT_STAGE(f"{state.tournament} sells no rebuy now.")
    _, seat = state.seat_of(entrant)
    if state.terms.counts_chips and seat.account.balance > state.terms.chips:
        raise TOURNAMENT_STAGE("A rebuy is for a player with no more than the starting chips.")
    _buyer(state, entrant.player_id, offer.cost, paying, "rebuy")
    _take_payment(state, entrant, PostingKind.TOURNAMENT_REBUY, offer.cost, paying)
    accounts.move_chips(state, PostingKind.CHIPS_ISSUED, entrant, offer.chips)
    entrant.rebuys += 1
    entrant.exit = entrant.rebuy_by = seat.knockout = None


def add_on(state: TournamentState, number: int, paying: Paying) -> None:
    """Sell an entry that has chips its one add-on."""
    entrant = _own_entry(state, number)
    offer = state.terms.add_on
    if offer is None or not stages.sells_add_ons(state.tournament):
        raise TOURNAMENT_STAGE(f"{state.tournament} sells no add-on now.")
    if entrant.has_add_on:
        raise TOURNAMENT_STAGE("That entry has had its add-on.")
    _, seat = state.seat_of(entrant)
    if not seat.account.balance:
        raise TOURNAMENT_STAGE("An add-on is for a player who has chips.")
    _buyer(state, entrant.player_id, offer.cost, paying, "add-on")
    _take_payment(state, entrant, PostingKind.TOURNAMENT_ADD_ON, offer.cost, paying)
    accounts.move_chips(state, PostingKind.CHIPS_ISSUED, entrant, offer.chips)
    entrant.has_add_on = True


def _own_entry(state: TournamentState, number: int) -> Entrant:
    require(state.actor, Permission.ENTER_TOURNAMENTS)
    entrant = state.entrant(number)
    players.require_own(state.actor, entrant.player_id)
    return entrant


def _buyer(state: TournamentState, player_id: int, cost: int, paying: Paying, what: str) -> Player:
    """Lock and return a player who may spend this much, in this way."""
    player = players.find_player(player_id, lock=True)
    if state.actor.role == Role.PLAYER:
        if paying.in_cash:
            raise FORBIDDEN("Cash is taken at the cage. A kiosk pays from the account.")
    elif not paying.in_cash:
        if paying.pin is None:
            raise INVALID("Without cash, it takes the player's PIN.")
        players.confirm_pin(state.actor, player, paying.pin, paying.attempt)
    protection.require_admitted(player, what)
    if cost:
        loss_limits.check_buying(player, cost, what)
    return player


def _take_payment(
    state: TournamentState,
    entrant: Entrant,
    kind: PostingKind,
    cost: int,
    paying: Paying,
    fee: int = 0,
) -> None:
    if not cost:
        return
    number = state.tournament.pk
    source = cage.CASH if paying.in_cash else players.account_of(entrant.player_id)
    legs = {source: -cost, accounts.of_prizes(number): cost - fee, accounts.of_fees(number): fee}
    if paying.in_cash:
        state.act_as(controls.strictly(state.actor))
        identity = checks.record(state.actor, entrant.player_id, Identity(document=paying.document))
        posting = transact(
            state.journal,
            kind,
            legs,
            player=entrant.player_id,
            identity=identity,
            tournament=number,
            entry=entrant.number,
        ).pk
    else:
        posting = state.post(kind, legs, entrant)
    accounts.note_money(entrant, kind, -cost, posting)
