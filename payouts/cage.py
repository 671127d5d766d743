"""The cashier's window: cash into and out of accounts, and cash for chips.

What is paid at once returns its transaction. What waits for a supervisor returns the request.
"""

from audit import signatures
from audit.actors import Actor
from audit.log.journal import CAGE, Journal, journal_of
from audit.models import SignatureRequest
from audit.policy import bounds, controls
from audit.policy.permissions import Permission, require

from . import books, players, protection
from .cash import drawers
from .cash.drawers import CASH, CHIPS
from .cash.transactions import transact
from .currency import money_refusal, show
from .identity import checks
from .identity.checks import NO_IDENTITY, Identity
from .identity.details import details_of
from .models import CageTransaction, IdentityCheck, Player, PostingKind
from .players import account_of, find_player
from .problems import IDENTITY_NEEDED, INSUFFICIENT_FUNDS

__all__ = ["CASH", "CHIPS", "deposit", "pay_unclaimed", "redeem_chips", "withdraw"]

Proof = CageTransaction.Proof


def deposit(
    actor: Actor, player_id: int, amount: int, *, in_chips: bool = False, document: str = ""
) -> CageTransaction:
    """Take cash or chips into the account of a player who may play.

    ``document`` is for large cash from a player who has none on record.
    """
    require(actor, Permission.HANDLE_CASH)
    bounds.MONEY.check(amount, "An amount")
    account = account_of(player_id)
    with journal_of(CAGE, actor) as journal:
        protection.require_admitted(find_player(player_id, lock=True), "deposit")
        identity = checks.record(actor, player_id, Identity(document=document))
        legs = {CHIPS if in_chips else CASH: -amount, account: amount}
        made = transact(journal, PostingKind.DEPOSIT, legs, player=player_id, identity=identity)
        books.check_ceiling(books.balance_of(account))
    return made


def withdraw(
    actor: Actor,
    player_id: int,
    amount: int,
    *,
    pin: str | None = None,
    document: str = "",
    attempt: str = "",
) -> CageTransaction | SignatureRequest:
    """Pay cash out of an account, to somebody who gives its PIN or shows the document on record.

    Any other document takes a supervisor's signature. So does a PIN or a document that this very
    cashier has lately set, or a cashier could reset a PIN and empty the account.
    """
    require(actor, Permission.HANDLE_CASH)
    bounds.MONEY.check(amount, "An amount")
    if not (pin or document) and controls.are_strict(actor):
        raise IDENTITY_NEEDED("A withdrawal takes the player's PIN, or an identity document.")
    with journal_of(CAGE, actor) as journal:
        player = find_player(player_id, lock=True)
        if pin:
            players.check_pin(actor, player.card, pin, attempt)
        identity = checks.record(actor, player_id, Identity(document=document))
        if doubt := _doubt(actor, player, pin, document):
            drawer = drawers.drawer_for(journal, actor.staff)
            _require_balance(account_of(player_id), amount, "The account does not cover {given}.")
            about = {"player": player_id, "identity": identity and identity.pk, "doubt": doubt}
            return Withdrawal.ask(journal, drawers.subject(drawer), amount, **about)
        proof = _proof(pin, document)
        legs = {account_of(player_id): -amount, CASH: amount}
        return transact(
            journal, PostingKind.WITHDRAWAL, legs, player=player_id, identity=identity, proof=proof
        )


def _proof(pin: str | None, document: str) -> str:
    if pin:
        return Proof.PIN.value
    return Proof.DOCUMENT.value if document else Proof.NONE.value


def _doubt(actor: Actor, player: Player, pin: str | None, document: str) -> str | None:
    """Return why what was given is not proof enough for a cashier alone, if it is not."""
    if not (pin or document):
        return None
    if actor.staff in players.who_could_pose_as(player.pk):
        return "this cashier set the player's PIN or document today or yesterday"
    if pin or checks.is_on_record(player, document):
        return None
    if details_of(player).document:
        return "the document is not the one on record"
    return "the player has no document on record"


class Withdrawal(signatures.Act):
    """A withdrawal by somebody whom a supervisor must identify."""

    kind = "withdrawal"

    def summary(self) -> signatures.Summary:
        player = find_player(self.details["player"])
        return signatures.Summary(
            f"Withdrawal by {player.name}",
            f"Check who this is: {self.details['doubt']}.",
            f"{show(self.request.amount or 0)} of the account is paid in cash.",
        )

    def carry_out(self, journal: Journal) -> None:
        player = find_player(self.details["player"], lock=True)
        amount = self.request.amount or 0
        transact(
            journal,
            PostingKind.WITHDRAWAL,
            {account_of(player.pk): -amount, CASH: amount},
            player=player.pk,
            identity=IdentityCheck.objects.filter(pk=self.details["identity"]).first(),
            proof=Proof.SUPERVISOR.value,
            cashier=self.request.asked_by,
        )

    def outcome(self) -> str:
        return f"Pay {show(self.request.amount or 0)} in cash."


def redeem_chips(
    actor: Actor, amount: int, player_id: int | None = None, identity: Identity = NO_IDENTITY
) -> CageTransaction:
    """Pay cash for chips.

    Name the player, or else the guest, so that the cash counts towards their day.
    """
    require(actor, Permission.HANDLE_CASH)
    bounds.MONEY.check(amount, "An amount")
    with journal_of(CAGE, actor) as journal:
        player = None
        if player_id:
            player = find_player(player_id).merged_into_id or player_id
        return transact(
            journal,
            PostingKind.REDEMPTION,
            {CHIPS: -amount, CASH: amount},
            player=player,
            identity=checks.record(actor, player, identity),
        )


def pay_unclaimed(
    actor: Actor, table: int, amount: int, identity: Identity = NO_IDENTITY
) -> CageTransaction | SignatureRequest:
    """Pay a guest who had left the table their share of a carried pot, in cash.

    Nothing says who that guest is, so under strict controls a supervisor signs first.
    """
    require(actor, Permission.HANDLE_CASH)
    bounds.MONEY.check(amount, "An amount")
    with journal_of(CAGE, actor) as journal:
        drawer = drawers.drawer_for(journal, actor.staff)
        given = checks.record(actor, None, identity)
        if not controls.are_strict(actor):
            return _pay_unclaimed(journal, table, amount, given, actor.staff)
        _require_unclaimed(table, amount)
        about = {"table": table, "identity": given and given.pk}
        return UnclaimedShare.ask(journal, drawers.subject(drawer), amount, **about)


class UnclaimedShare(signatures.Act):
    """The payment of an unclaimed share to a guest whom a supervisor knows for its owner."""

    kind = "unclaimed_share"

    @property
    def identity(self) -> IdentityCheck | None:
        return IdentityCheck.objects.filter(pk=self.details["identity"]).first()

    def summary(self) -> signatures.Summary:
        guest = self.identity.guest if self.identity else ""
        return signatures.Summary(
            f"Unclaimed share of a pot, for {guest or 'a guest'}",
            "It is owed to a guest who had left.",
            "It is paid in cash.",
        )

    def carry_out(self, journal: Journal) -> None:
        cashier = self.request.asked_by
        drawers.drawer_for(journal, cashier)
        amount = self.request.amount or 0
        _pay_unclaimed(journal, self.details["table"], amount, self.identity, cashier)

    def outcome(self) -> str:
        return f"Pay {show(self.request.amount or 0)} in cash."


def _pay_unclaimed(
    journal: Journal, table: int, amount: int, identity: IdentityCheck | None, cashier: int | None
) -> CageTransaction:
    legs = {_require_unclaimed(table, amount): -amount, CASH: amount}
    return transact(journal, PostingKind.UNCLAIMED_PAID, legs, identity=identity, cashier=cashier)


def _require_unclaimed(table: int, amount: int) -> str:
    """Lock and name a table's account of unclaimed shares, or refuse if it holds too little."""
    account = books.account_name(books.Kind.UNCLAIMED, table)
    books.lock_accounts([CASH, account])
    _require_balance(account, amount, "That table has less than {given} unclaimed.")
    return account


def _require_balance(account: str, amount: int, sentence: str) -> None:
    if books.balances_of([account]).get(account, 0) < amount:
        raise money_refusal(INSUFFICIENT_FUNDS, sentence, given=amount)
