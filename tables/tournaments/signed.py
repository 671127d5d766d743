"""The commands that can need a second signature: to refund, to remove a player, and to cancel."""

from audit import signatures
from audit.actors import SYSTEM, Role
from audit.models import SignatureRequest
from audit.policy.permissions import Permission, require
from audit.problems import FORBIDDEN
from payouts import players
from payouts.cash.transactions import title_of
from payouts.currency import show, show_chips

from ..models import Entrant, EntrantMoney, Tournament
from ..problems import TOURNAMENT_STAGE
from ..rules.tournaments.results import Cause
from . import knockouts, refunds
from .running import OnATournament, ask, claim
from .state import TournamentState


def take_back(state: TournamentState, number: int) -> SignatureRequest | None:
    """Refund an entry, or ask to. One that has not played goes back to the account at once."""
    require(state.actor, Permission.ENTER_TOURNAMENTS)
    entrant = state.entrant(number)
    players.require_own(state.actor, entrant.player_id)
    refunds.require_refundable(state, entrant)
    if not refunds.needs_signature(state, entrant):
        refunds.refund(state, entrant, "asked")
        return None
    if state.actor.role == Role.PLAYER:
        raise FORBIDDEN("You have been seated, so you cannot take your entry back.")
    _require_not_asked(state, Refund, entry=number)
    return ask(Refund, state, state.terms.price, entry=number)


def take_back_purchase(state: TournamentState, number: int) -> SignatureRequest:
    """Ask to refund an entry's last rebuy or add-on, which was sold by mistake."""
    require(state.actor, Permission.HANDLE_CASH)
    purchase, chips = refunds.require_returnable(state, state.entrant(number))
    _require_not_asked(state, PurchaseRefund, entry=number)
    about = {"entry": number, "purchase": purchase.pk, "chips": chips}
    return ask(PurchaseRefund, state, -purchase.amount, **about)


def ask_to_remove(state: TournamentState, number: int, reason: str) -> SignatureRequest:
    """Ask to take a player out, with their chips. They finish in the lowest place that is left."""
    require(state.actor, Permission.DIRECT_TOURNAMENTS)
    _require_removable(state, state.entrant(number))
    _require_not_asked(state, Removal, entry=number)
    return ask(Removal, state, entry=number, reason=reason)


def cancel(state: TournamentState, reason: str) -> SignatureRequest | None:
    """Cancel a tournament, and refund everybody. Once it has started, that needs a signature."""
    require(state.actor, Permission.DIRECT_TOURNAMENTS)
    refunds.require_cancellable(state)
    if state.tournament.started_at is None:
        refunds.cancel(state, reason)
        return None
    _require_not_asked(state, Cancellation)
    return ask(Cancellation, state, reason=reason)


def claim_again(state: TournamentState, number: int) -> None:
    """Put a prize that was refused under To sign once more."""
    require(state.actor, Permission.DIRECT_TOURNAMENTS)
    entrant = state.entrant(number)
    if entrant.payment != Entrant.Payment.REFUSED:
        raise TOURNAMENT_STAGE("That prize has not been refused.")
    state.act_as(SYSTEM)
    claim(state, entrant)


def _require_not_asked(state: TournamentState, act: type[OnATournament], **details: int) -> None:
    waiting = signatures.waiting(refunds.subject_of(state.tournament.pk))
    if waiting.filter(kind=act.kind, details__contains=details).exists():
        raise TOURNAMENT_STAGE("That waits under To sign already.")


def _require_removable(state: TournamentState, entrant: Entrant) -> None:
    state.require_status(Tournament.Status.RUNNING)
    if entrant.status != Entrant.Status.PLAYING or entrant.exit:
        raise TOURNAMENT_STAGE(f"{entrant.player.name} has no chips in {state.tournament}.")
    if state.tournament.started_at is None:
        raise TOURNAMENT_STAGE("Play has not started. Have the cage refund the entry.")
    if not any(each.exit is None for each in state.playing if each is not entrant):
        raise TOURNAMENT_STAGE("Nobody else has any chips.")


class Refund(OnATournament):
    """The refund of an entry in cash, or of one that has had a seat."""

    kind = "tournament_refund"
    can_be_cancelled = True

    def summary(self) -> signatures.Summary:
        entrant = self.entrant
        how = "is paid out of the cashier's drawer" if entrant.in_cash else "is in the account"
        return signatures.Summary(
            f"Refund of the entry of {entrant.player.name} in {self.tournament}",
            "The entry stands.",
            f"The player is not in, and {show(self.request.amount or 0)} {how}.",
        )

    def act(self, state: TournamentState) -> None:
        entrant = state.entrant(self.details["entry"])
        refunds.require_refundable(state, entrant)
        refunds.refund(state, entrant, "asked", self.request.asked_by if entrant.in_cash else None)

    def outcome(self) -> str:
        amount = self.request.amount
        return f"Give the player {show(amount)} in cash." if amount and self.entrant.in_cash else ""


class PurchaseRefund(OnATournament):
    """The refund of a rebuy or an add-on."""

    kind = "tournament_chips_refund"
    can_be_cancelled = True

    @property
    def purchase(self) -> EntrantMoney:
        return EntrantMoney.objects.get(pk=self.details["purchase"])

    def summary(self) -> signatures.Summary:
        in_cash = refunds.was_in_cash(self.purchase)
        how = "is paid out of the cashier's drawer" if in_cash else "is in the account"
        chips = show_chips(self.details["chips"])
        return signatures.Summary(
            f"Refund of the {title_of(self.purchase.kind).lower()} of {self.entrant.player.name} "
            f"in {self.tournament}",
            f"The player has its {chips} chips.",
            f"Those are out of play, and {show(self.request.amount or 0)} {how}.",
        )

    def act(self, state: TournamentState) -> None:
        entrant = state.entrant(self.details["entry"])
        if refunds.last_purchase(entrant) != self.purchase:
            raise TOURNAMENT_STAGE("The player has bought more since. Refuse this.")
        refunds.refund_purchase(state, entrant, self.request.asked_by)


class Removal(OnATournament):
    """Taking a player out who still has chips."""

    kind = "tournament_removal"
    can_be_cancelled = True

    def summary(self) -> signatures.Summary:
        return signatures.Summary(
            f"Removal of {self.entrant.player.name} from {self.tournament}: "
            f"{self.details['reason']}",
            "The player has a seat and chips.",
            "The chips are out of play, and the player has the lowest place that is left.",
        )

    def act(self, state: TournamentState) -> None:
        entrant = state.entrant(self.details["entry"])
        _require_removable(state, entrant)
        ended = knockouts.ending(state, entrant, Cause.REMOVED, knockouts.next_order(state))
        knockouts.put_out(state, entrant, ended)


class Cancellation(OnATournament):
    """Cancelling a tournament that has started."""

    kind = "tournament_cancellation"
    can_be_cancelled = True

    def summary(self) -> signatures.Summary:
        return signatures.Summary(
            f"Cancellation of {self.tournament}: {self.details['reason']}",
            "It is being played.",
            "Any hand in play is void, and all that each player paid is in their account.",
        )

    def act(self, state: TournamentState) -> None:
        refunds.require_cancellable(state)
        refunds.cancel(state, self.details["reason"])
