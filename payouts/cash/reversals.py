"""Putting right a wrong deposit, withdrawal or redemption: once, and under two signatures."""

from audit import signatures
from audit.actors import Actor
from audit.log.journal import CAGE, Journal, journal_of
from audit.models import SignatureRequest
from audit.policy.permissions import Permission, require
from audit.problems import INVALID

from .. import books, players
from ..currency import show
from ..models import CageTransaction, PostingKind
from ..problems import WRONG_STAGE
from . import drawers
from .transactions import find_transaction, title_of, transact

REVERSIBLE = (
    PostingKind.DEPOSIT,
    PostingKind.WITHDRAWAL,
    PostingKind.REDEMPTION,
    PostingKind.UNCLAIMED_PAID,
)


def ask(actor: Actor, number: int, reason: str) -> SignatureRequest:
    """Ask to reverse a transaction, in the drawer that the cashier has open now."""
    require(actor, Permission.HANDLE_CASH)
    if not reason.strip():
        raise INVALID("A reversal needs a reason.")
    original = find_transaction(number)
    with journal_of(CAGE, actor) as journal:
        drawer = drawers.drawer_for(journal, actor.staff)
        journal.lock()
        if reason_against := why_not(original):
            raise WRONG_STAGE(reason_against)
        return Reversal.ask(
            journal,
            drawers.subject(drawer),
            original.amount,
            transaction=number,
            player=original.player_id,
            reason=reason,
        )


def waiting_for(original: CageTransaction) -> SignatureRequest | None:
    """Return the request to reverse a transaction, if one waits."""
    return signatures.waiting().filter(kind=Reversal.kind, details__transaction=original.pk).first()


def why_not(original: CageTransaction) -> str | None:
    """Return why a transaction cannot be reversed, if it cannot."""
    if original.posting.kind not in REVERSIBLE:
        return "Only a deposit, a withdrawal, a redemption or an unclaimed share is reversed."
    if CageTransaction.objects.filter(reverses=original).exists():
        return f"Receipt {original.pk} has been reversed already."
    if waiting_for(original):
        return f"The reversal of receipt {original.pk} waits under To sign."
    return None


class Reversal(signatures.Act):
    """A new posting with the opposite of each of a transaction's legs."""

    kind = "reversal"
    can_be_cancelled = True

    @property
    def original(self) -> CageTransaction:
        return find_transaction(self.details["transaction"])

    def involved(self) -> list[int | None]:
        return [self.original.posting.staff]

    def summary(self) -> signatures.Summary:
        original = self.original
        whose = original.player.name if original.player else "a guest"
        kind = title_of(original.posting.kind).lower()
        what = f"Reversal of {original} ({kind}, {whose}): {self.details['reason']}"
        legs = self._legs()
        account = next((name for name in legs if name.startswith(f"{books.Kind.PLAYER}:")), None)
        effect = f"The drawer should hold {_more_or_less(original)}."
        if account is None or hasattr(self.request, "signature"):
            return signatures.Summary(what, "The receipt stands.", effect)
        balance = books.balance_of(account)
        after = f"The balance is {show(balance + legs[account])}. {effect}"
        return signatures.Summary(what, f"The balance is {show(balance)}.", after)

    def carry_out(self, journal: Journal) -> None:
        original = self.original
        if original.player_id:
            players.find_player(original.player_id, lock=True)
        transact(
            journal,
            PostingKind.CAGE_REVERSAL,
            self._legs(),
            player=original.player_id,
            identity=original.identity,
            reverses=original,
            cashier=self.request.asked_by,
        )

    def outcome(self) -> str:
        return "If it was only the amount that was wrong, enter it again."

    def _legs(self) -> dict[str, int]:
        """Return the opposite of each leg. A player's goes where a merge has taken the account."""
        original = self.original
        legs = {leg.account_id: -leg.amount for leg in original.posting.legs.all()}
        if original.player_id and players.account_of(original.player_id) in legs:
            amount = legs.pop(players.account_of(original.player_id))
            legs[players.payee_account(original.player_id)] = amount
        return legs


def _more_or_less(original: CageTransaction) -> str:
    """Word what taking a transaction back does to its drawer."""
    parts = [
        f"{show(abs(amount))} {'less' if amount > 0 else 'more'} in {name}"
        for name, amount in (("cash", original.cash), ("chips", original.chips))
        if amount
    ]
    return " and ".join(parts)
