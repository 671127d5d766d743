"""Paying the prizes of a claim that has been signed: into accounts, or in cash at the cage."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from audit import signatures
from audit.actors import Actor
from audit.db.lookups import find
from audit.identity.independence import require_independent
from audit.log import entries
from audit.log.journal import CAGE, Journal, journal_of
from audit.log.kinds import EntryKind
from audit.models import Signature
from audit.policy import controls
from audit.policy.permissions import Permission, require
from audit.problems import INVALID
from payouts import books, cage
from payouts.cash import tax_forms
from payouts.cash.transactions import transact
from payouts.currency import show
from payouts.identity import checks
from payouts.identity.checks import NO_IDENTITY, Identity
from payouts.models import CageTransaction, Player, PostingKind
from payouts.players import account_of, find_player
from payouts.problems import WRONG_STAGE

from ..models import Claim, Prize
from ..problems import FAILS_CHECK
from . import accounts, funds, wording


def find_prize(number: int) -> Prize:
    return find(Prize.objects.select_related("claim__pool", "hit"), number, "prize")


def at_the_cage() -> QuerySet[Prize]:
    """Return the prizes that are signed for, and wait for the cashier."""
    waiting = Prize.objects.filter(status=Prize.Status.HELD, claim__status=Claim.Status.SIGNED)
    return waiting.select_related("claim__pool", "hit").order_by("pk")


def subject_of(hit: int) -> str:
    """Return the subject of a request to take back a hit's prizes."""
    return f"hit:{hit}"


def is_being_taken_back(hit: int) -> bool:
    return signatures.waiting(subject_of(hit)).exists()


def as_logged(prize: Prize) -> dict[str, Any]:
    names = ("seat", "player", "part", "amount")
    return {"hit": prize.hit_id} | {name: getattr(prize, name) for name in names}


def payee_of(prize: Prize) -> Player | None:
    """Return a prize's player, or the record that a merge has kept for them."""
    if prize.player is None:
        return None
    player = find_player(prize.player)
    return find_player(player.merged_into_id) if player.merged_into_id else player


def describe(prize: Prize) -> str:
    """Say who gets a prize, for what, and how."""
    payee = payee_of(prize)
    how = "" if payee and not payee.closed_at else ", at the cage"
    form = " It needs a tax form." if tax_forms.is_due(prize.hit.drop, prize.amount) else ""
    who = f"{payee.name if payee else 'A guest'} (seat {prize.seat})"
    return f"{who} gets {show(prize.amount)} as {wording.PARTS[prize.part]}{how}.{form}"


def signer_of(claim: Claim) -> int | None:
    """Return the supervisor who signed for a claim."""
    signed = Signature.objects.filter(request=claim.request or 0, given=True)
    return signed.values_list("staff", flat=True).first()


def lock_payees(won: Iterable[Prize]) -> dict[int, Player]:
    """Lock the players of some prizes, and their accounts. Return them by the prize's id."""
    payees = {prize.pk: payee.pk for prize in won if (payee := payee_of(prize))}
    locked = {player: find_player(player, lock=True) for player in sorted(set(payees.values()))}
    books.lock_accounts(map(account_of, locked))
    return {prize: locked[player] for prize, player in payees.items()}


def pay_accounts(journal: Journal, claim: Claim) -> None:
    """Pay each prize whose player has an open account, and flag any that needs a tax form."""
    won = list(claim.prizes.select_related("hit").order_by("pk"))
    payees = lock_payees(won)
    for prize in won:
        _require_as_logged(prize)
        hit = prize.hit
        payee = payees.get(prize.pk)
        facts = {"wager": hit.drop, "prize": prize.amount, "table": hit.table}
        tax_forms.flag_if_due(journal, hit.hand, prize.seat, payee.pk if payee else None, **facts)
        if payee and not payee.closed_at:
            legs = {accounts.of_claim(claim.pk): -prize.amount, account_of(payee.pk): prize.amount}
            about = _about(prize) | {"player": payee.pk}
            books.post(
                journal, PostingKind.PROMOTION_PAID, legs, hand=hit.hand, actor=None, **about
            )
            Prize.objects.filter(pk=prize.pk).update(status=Prize.Status.PAID)


def pay_in_cash(actor: Actor, number: int, identity: Identity = NO_IDENTITY) -> CageTransaction:
    """Pay a signed prize from the cashier's drawer, to a guest or a player with no open account."""
    require(actor, Permission.HANDLE_CASH)
    with journal_of(CAGE, actor) as journal:
        prize = _lock_at_the_cage(number)
        require_independent(controls.strictly(actor), prize.hit.dealer, signer_of(prize.claim))
        _require_as_logged(prize)
        Prize.objects.filter(pk=number).update(status=Prize.Status.PAID, settled_by=actor.staff)
        legs = {accounts.of_claim(prize.claim_id): -prize.amount, cage.CASH: prize.amount}
        return transact(
            journal,
            PostingKind.PROMOTION_PAID,
            legs,
            identity=checks.record(actor, None, identity),
            hand=prize.hit.hand,
            claim=prize.claim_id,
            hit=prize.hit_id,
            seat=prize.seat,
        )


def return_unclaimed(actor: Actor, number: int, reason: str) -> None:
    """Give a prize that nobody has collected at the cage back to its pool."""
    require(actor, Permission.APPROVE_PRIZES)
    if not reason.strip():
        raise INVALID("A refusal needs a reason.")
    with journal_of(CAGE, actor) as journal:
        prize = _lock_at_the_cage(number)
        Prize.objects.filter(pk=number).update(
            status=Prize.Status.RETURNED, settled_by=actor.staff, reason=reason
        )
        legs = {
            accounts.of_claim(prize.claim_id): -prize.amount,
            accounts.of_pool(prize.claim.pool_id): prize.amount,
        }
        about = _about(prize) | {"reason": reason}
        books.write_posting(
            journal, PostingKind.PROMOTION_RETURNED, legs, about, hand=prize.hit.hand
        )


def _about(prize: Prize) -> dict[str, int]:
    return {"claim": prize.claim_id, "hit": prize.hit_id, "seat": prize.seat}


def _lock_at_the_cage(number: int) -> Prize:
    """Lock a prize's fund, and return the prize if it still waits for the cashier."""
    funds.lock([find_prize(number).claim.pool.fund_id])
    prize = find_prize(number)
    if prize.status != Prize.Status.HELD:
        done = "paid" if prize.status == Prize.Status.PAID else "given back to its pool"
        raise WRONG_STAGE(f"That prize has been {done}.")
    if prize.claim.status != Claim.Status.SIGNED:
        raise WRONG_STAGE("That prize waits for a supervisor's signature.")
    if is_being_taken_back(prize.hit_id):
        raise WRONG_STAGE("Taking that prize back waits under To sign. Settle that first.")
    return prize


def _require_as_logged(prize: Prize) -> None:
    """Refuse a prize whose row has been edited. The log could not have been."""
    hands = Prize.objects.filter(claim=prize.claim_id).values_list("hit__hand", flat=True)
    for entry in entries.of_hands(set(hands), EntryKind.PROMOTION_WON):
        if entry.data["claim"] == prize.claim_id and as_logged(prize) in entry.data["prizes"]:
            return
    raise FAILS_CHECK(f"The prize of seat {prize.seat} is not the one in the log. Tell an auditor.")
