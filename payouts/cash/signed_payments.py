"""Cash for somebody whom a supervisor must identify first.

The signature moves no money. It lets the cashier who asked pay, once, while that person can be
taken to be still at the window.
"""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from audit import signatures
from audit.actors import Actor
from audit.log.journal import CAGE, Journal, journal_of
from audit.models import SignatureRequest
from audit.policy.permissions import Permission, require
from audit.problems import FORBIDDEN, NOT_FOUND

from .. import books
from ..currency import money_refusal, show
from ..identity.details import details_of, masked
from ..models import CageTransaction, IdentityCheck, PostingKind
from ..players import account_of, find_player
from ..problems import INSUFFICIENT_FUNDS, WRONG_STAGE
from . import drawers
from .drawers import CASH
from .transactions import transact

GOOD_FOR = timedelta(minutes=30)


class Payment(signatures.Act):
    """The base of the payments that a signature allows."""

    can_be_cancelled = True

    @property
    def amount(self) -> int:
        return self.request.amount or 0

    @property
    def identity(self) -> IdentityCheck | None:
        return IdentityCheck.objects.filter(pk=self.details["identity"]).first()

    @property
    def transaction(self) -> CageTransaction | None:
        return CageTransaction.objects.filter(request=self.request.pk).first()

    def carry_out(self, journal: Journal) -> None:
        """Do nothing yet: ``pay`` looks for the signature."""

    def outcome(self) -> str:
        return "The cashier can now pay it."

    def lock(self) -> None:
        """Take any lock that comes before the drawer's."""

    def post(self, journal: Journal) -> CageTransaction:
        raise NotImplementedError


class Withdrawal(Payment):
    """A withdrawal by somebody with no proof that a cashier can accept alone."""

    kind = "withdrawal"

    def summary(self) -> signatures.Summary:
        player = find_player(self.details["player"])
        facts = [f"Check who this is: {self.details['doubt']}."]
        if born := details_of(player).birth_date:
            facts.append(f"The player was born on {born:%-d %B %Y}.")
        if self.identity and self.identity.document:
            facts.append(f"The document that was typed is {masked(self.identity.document)}.")
        what = f"Withdrawal by {player.name}, card {masked(player.card)}"
        after = f"The cashier may pay {show(self.amount)} of the account in cash."
        return signatures.Summary(what, " ".join(facts), after)

    def lock(self) -> None:
        find_player(self.details["player"], lock=True)

    def post(self, journal: Journal) -> CageTransaction:
        player = self.details["player"]
        return transact(
            journal,
            PostingKind.WITHDRAWAL,
            {account_of(player): -self.amount, CASH: self.amount},
            player=player,
            identity=self.identity,
            proof=CageTransaction.Proof.SUPERVISOR.value,
            request=self.request.pk,
        )


class UnclaimedShare(Payment):
    """An unclaimed share of a pot, for a guest whom a supervisor knows for its owner."""

    kind = "unclaimed_share"

    def summary(self) -> signatures.Summary:
        guest = self.identity.guest if self.identity else ""
        return signatures.Summary(
            f"Unclaimed share of a pot, for {guest or 'a guest'}",
            "It is owed to a guest who had left.",
            "The cashier may pay it in cash.",
        )

    def post(self, journal: Journal) -> CageTransaction:
        legs = {
            unclaimed_account(self.details["table"], self.amount): -self.amount,
            CASH: self.amount,
        }
        return transact(
            journal,
            PostingKind.UNCLAIMED_PAID,
            legs,
            identity=self.identity,
            request=self.request.pk,
        )


_KINDS = (Withdrawal.kind, UnclaimedShare.kind)


def unclaimed_account(table: int, amount: int) -> str:
    """Lock and name a table's account of unclaimed shares, or refuse if it holds too little."""
    account = books.account_name(books.Kind.UNCLAIMED, table)
    balances = {each.name: each.balance for each in books.lock_accounts([CASH, account])}
    if balances.get(account, 0) < amount:
        sentence = "That table has less than {given} unclaimed."
        raise money_refusal(INSUFFICIENT_FUNDS, sentence, given=amount)
    return account


def find_payment(number: int) -> Payment:
    act = signatures.act_of(signatures.find_request(number))
    if not isinstance(act, Payment):
        raise NOT_FOUND(f"Request {number} is not for a payment in cash.")
    return act


def payable() -> QuerySet[SignatureRequest]:
    """Return the payments that have lately been signed for, and not yet made."""
    signed = SignatureRequest.objects.filter(
        kind__in=_KINDS, signature__given=True, signature__at__gt=timezone.now() - GOOD_FOR
    )
    made = CageTransaction.objects.filter(request__in=signed.values("pk"))
    return signed.exclude(pk__in=made.values("request")).order_by("pk")


def open_withdrawal(player_id: int) -> SignatureRequest | None:
    """Return a player's withdrawal that waits to be signed for or paid, if there is one."""
    own = SignatureRequest.objects.filter(kind=Withdrawal.kind, details__player=player_id)
    return own.filter(Q(signature=None) | Q(pk__in=payable())).first()


def pay(actor: Actor, number: int) -> CageTransaction:
    """Make a payment that a supervisor has signed for."""
    require(actor, Permission.HANDLE_CASH)
    payment = find_payment(number)
    if payment.request.asked_by != actor.staff:
        raise FORBIDDEN("Another cashier asked for that payment.")
    with journal_of(CAGE, actor) as journal:
        payment.lock()
        drawers.drawer_for(journal, actor.staff)
        if not payable().filter(pk=number).exists():
            raise WRONG_STAGE("Pay nothing: it is unsigned, paid already, or signed too long ago.")
        return payment.post(journal)
