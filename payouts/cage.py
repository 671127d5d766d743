"""The cashier's window: cash into and out of accounts, and cash for chips.

What is paid at once returns its transaction. What waits for a supervisor returns the request.
"""

from audit.actors import Actor
from audit.log.journal import CAGE, journal_of
from audit.models import SignatureRequest
from audit.policy import bounds, controls
from audit.policy.permissions import Permission, require

from . import books, players, protection
from .cash import drawers, signed_payments
from .cash.drawers import CASH, CHIPS
from .cash.signed_payments import UnclaimedShare, Withdrawal
from .cash.transactions import transact
from .currency import money_refusal
from .identity import checks
from .identity.checks import NO_IDENTITY, Identity
from .identity.details import details_of
from .models import CageTransaction, Player, PostingKind
from .players import account_of, find_player
from .problems import IDENTITY_NEEDED, INSUFFICIENT_FUNDS, WRONG_STAGE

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
            players.confirm_pin(actor, player, pin, attempt)
        if (pin or document) and (earlier := signed_payments.open_withdrawal(player_id)):
            sentence = "A withdrawal of {earlier} is under way for this player. Pay or cancel it."
            raise money_refusal(WRONG_STAGE, sentence, earlier=earlier.amount or 0)
        identity = checks.record(actor, player_id, Identity(document=document))
        if doubt := _doubt(actor, player, pin, document):
            drawer = drawers.drawer_for(journal, actor.staff)
            if books.balance_of(account_of(player_id)) < amount:
                sentence = "The account does not cover {given}."
                raise money_refusal(INSUFFICIENT_FUNDS, sentence, given=amount)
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
        legs = {signed_payments.unclaimed_account(table, amount): -amount, CASH: amount}
        if not controls.are_strict(actor):
            return transact(journal, PostingKind.UNCLAIMED_PAID, legs, identity=given)
        about = {"table": table, "identity": given and given.pk}
        return UnclaimedShare.ask(journal, drawers.subject(drawer), amount, **about)
