"""Progressive jackpots: their meters, and the payouts that wait for a supervisor.

A meter is its own account plus one account for each table that feeds it. An ordinary hand adds only
to its table's, so it takes no shared lock. A hit takes the jackpot's lock, and draws on the first.
"""

from typing import Any

from django.db.models import Q, QuerySet, Sum

from audit import signatures
from audit.actors import Actor
from audit.db.lookups import find, require_free_name
from audit.identity.independence import require_independent
from audit.log import entries
from audit.log.journal import CAGE, SETUP, Journal, journal_of
from audit.log.kinds import EntryKind
from audit.models import SignatureRequest
from audit.policy import bounds, controls
from audit.policy.permissions import Permission, may, require

from . import books, cage
from .books import Kind, account_name
from .cash.transactions import transact
from .currency import show
from .identity import checks
from .identity.checks import NO_IDENTITY, Identity
from .models import Account, Jackpot, Payout, PostingKind
from .players import payee_account
from .problems import WRONG_STAGE

TERMS = (
    "name",
    "stake",
    "share",
    "seed",
    "four_of_a_kind",
    "full_house",
    "flush",
    "approval_above",
)


def find_jackpot(number: int, *, lock: bool = False) -> Jackpot:
    return find(Jackpot.objects.all(), number, "jackpot", lock=lock)


def meter_account(jackpot: int) -> str:
    """Return the name of a jackpot's own account, on which a hit draws."""
    return account_name(Kind.METER, jackpot)


def feed_account(jackpot: int, table: int | str) -> str:
    """Return the name of the account that holds what one table has added to a jackpot."""
    return account_name(Kind.CONTRIBUTION, f"{jackpot}-{table}")


def open_feed(jackpot: int, table: int) -> None:
    """Open the account through which a table adds to a jackpot."""
    books.open_accounts([Kind.CONTRIBUTION], f"{jackpot}-{table}")


def meter(jackpot: int) -> int:
    """Return a jackpot's present amount: its own account plus every table's."""
    parts = Q(name=meter_account(jackpot)) | Q(name__startswith=feed_account(jackpot, ""))
    total: int = Account.objects.filter(parts).aggregate(total=Sum("balance"))["total"]
    return total


def add_jackpot(actor: Actor, **terms: Any) -> Jackpot:
    """Create a jackpot with the given ``TERMS``, and seed its meter from the house.

    Until a second supervisor signs for it, every prize is held.
    """
    require(actor, Permission.SET_UP_JACKPOTS)
    _check_terms(terms)
    with journal_of(SETUP, actor) as journal:
        journal.lock()
        require_free_name(Jackpot.objects.all(), terms["name"], "jackpot")
        jackpot = Jackpot.objects.create(**terms)
        books.open_accounts([Kind.METER], jackpot.pk)
        owner = f"jackpot-{jackpot.pk}"
        books.open_accounts([Kind.HOUSE], owner)
        journal.write(EntryKind.JACKPOT_ADDED, {"jackpot": jackpot.pk} | terms)
        legs = {
            meter_account(jackpot.pk): jackpot.seed,
            account_name(Kind.HOUSE, owner): -jackpot.seed,
        }
        books.post(journal, PostingKind.SEED, legs)
        if actor.staff:
            NewJackpot.ask(journal, _subject(jackpot.pk), jackpot.seed, after=terms)
    return jackpot


def change_jackpot(actor: Actor, number: int, **terms: Any) -> SignatureRequest | None:
    """Ask to change some of a jackpot's terms. They change when a second supervisor signs.

    The meter stays as it is.
    """
    require(actor, Permission.SET_UP_JACKPOTS)
    _check_terms(terms)
    with journal_of(SETUP, actor) as journal:
        jackpot = find_jackpot(number, lock=True)
        after = {name: value for name, value in terms.items() if value != getattr(jackpot, name)}
        if "name" in after:
            require_free_name(Jackpot.objects.all(), after["name"], "jackpot")
        if not after:
            return None
        if not actor.staff:
            _set_terms(journal, number, after)
            return None
        if signatures.waiting(_subject(number)).exists():
            raise WRONG_STAGE(f"{jackpot} waits under To sign. Sign or refuse that first.")
        before = {name: getattr(jackpot, name) for name in after}
        return ChangedJackpot.ask(
            journal, _subject(number), jackpot=number, before=before, after=after
        )


def is_signed(number: int) -> bool:
    """Say whether a second person has signed for a jackpot, or it never needed that."""
    asked = SignatureRequest.objects.filter(subject=_subject(number), kind=NewJackpot.kind)
    return not asked.exclude(signature__given=True).exists()


class NewJackpot(signatures.Act):
    """The second signature on a new jackpot, after which its small prizes are paid at once."""

    kind = "new_jackpot"

    def summary(self) -> signatures.Summary:
        terms = self.details["after"]
        return signatures.Summary(
            f"New jackpot {terms['name']}", "Every prize is held.", _in_words(terms)
        )

    def carry_out(self, journal: Journal) -> None:
        """Do nothing more: the signature is all that ``is_signed`` looks for."""


class ChangedJackpot(signatures.Act):
    """A change to a jackpot's terms."""

    kind = "changed_jackpot"

    def summary(self) -> signatures.Summary:
        what = f"Change to the jackpot {find_jackpot(self.details['jackpot'])}"
        before, after = (_in_words(self.details[side]) for side in ("before", "after"))
        return signatures.Summary(what, before, after)

    def carry_out(self, journal: Journal) -> None:
        with journal_of(SETUP, journal.actor) as setup:
            _set_terms(setup, self.details["jackpot"], self.details["after"])


def _subject(number: int) -> str:
    return f"jackpot:{number}"


def _set_terms(journal: Journal, number: int, after: dict[str, Any]) -> None:
    jackpot = find_jackpot(number, lock=True)
    journal.lock()
    if "name" in after:
        require_free_name(Jackpot.objects.all(), after["name"], "jackpot")
    before = {name: getattr(jackpot, name) for name in after}
    Jackpot.objects.filter(pk=number).update(**after)
    journal.write(EntryKind.JACKPOT_CHANGED, {"jackpot": number, "before": before, "after": after})


def _in_words(terms: dict[str, Any]) -> str:
    """Write some of a jackpot's terms for whoever is to sign them."""
    parts = []
    for name in TERMS:
        if name not in terms:
            continue
        if name == "name":
            parts.append(f"called {terms[name]}")
        elif name == "share":
            parts.append(f"{terms[name] / 100:g}% to the meter")
        else:
            parts.append(f"{name.replace('_', ' ')} {show(terms[name])}")
    text = ", ".join(parts)
    return f"{text[0].upper()}{text[1:]}."


def _check_terms(terms: dict[str, Any]) -> None:
    """Refuse any term whose number is out of its range."""
    ranges = {"stake": bounds.MONEY, "share": bounds.JACKPOT_SHARE}
    for name, value in terms.items():
        if name != "name":
            ranges.get(name, bounds.MONEY_OR_NONE).check(value, name)


def hold(journal: Journal, jackpot: Jackpot, **details: Any) -> str:
    """Open a payout that waits, and give the account that holds its money."""
    payout = Payout.objects.create(jackpot=jackpot, **details)
    books.open_accounts([Kind.PAYOUT], payout.pk)
    data = {"payout": payout.pk} | {name: details[name] for name in ("seat", "player", "amount")}
    journal.write(EntryKind.JACKPOT_HELD, data, hand=payout.hand)
    return account_name(Kind.PAYOUT, payout.pk)


def waiting_payouts() -> QuerySet[Payout]:
    """Return the prizes that have been neither paid nor refused."""
    return Payout.objects.filter(paid=False, refusal="")


def lock_payout(number: int) -> Payout:
    """Lock and return a prize that still waits."""
    payout = find(Payout.objects.all(), number, "payout", lock=True)
    if payout.paid or payout.refusal:
        raise WRONG_STAGE(f"Payout {number} has been {'paid' if payout.paid else 'refused'}.")
    return payout


def sign_payout(actor: Actor, number: int, identity: Identity = NO_IDENTITY) -> Payout:
    """Take a held prize through its next stage: approval, or payment in cash.

    A supervisor's approval pays a player's account. A guest then goes to the cashier, and gives
    their ``identity``.
    """
    require(actor, Permission.SIGN_PAYOUTS)
    with journal_of(CAGE, actor) as journal:
        payout = lock_payout(number)
        # The row could have been edited. The log could not.
        held = entries.of_hand(payout.hand, EntryKind.JACKPOT_HELD)
        payout.player = next(
            entry.data["player"] for entry in held if entry.data["payout"] == number
        )
        in_cash = payout.approved_by is not None
        if not may(actor, Permission.HANDLE_CASH if in_cash else Permission.APPROVE_PRIZES):
            due = "the cashier" if in_cash else "a supervisor"
            raise WRONG_STAGE(f"Payout {number} waits for {due}.")
        require_independent(actor, dealer_of(payout), payout.approved_by)
        if not in_cash:
            _require_signed_terms(actor, payout)
            payout.approved_by = actor.staff
            journal.write(EntryKind.JACKPOT_APPROVED, {"payout": number}, hand=payout.hand)
        payout.paid = bool(payout.player) or in_cash
        if payout.paid:
            _pay(journal, payout, identity)
        payout.save()
    return payout


def _pay(journal: Journal, payout: Payout, identity: Identity) -> None:
    """Pay a prize into its player's account, or to a guest from the cashier's drawer."""
    payee = payee_account(payout.player) if payout.player else cage.CASH
    legs = {account_name(Kind.PAYOUT, payout.pk): -payout.amount, payee: payout.amount}
    if payout.player:
        books.post(journal, PostingKind.JACKPOT_PAID, legs, hand=payout.hand, player=payout.player)
    else:
        given = checks.record(journal.actor, None, identity)
        transact(journal, PostingKind.JACKPOT_PAID, legs, identity=given, hand=payout.hand)


def dealer_of(payout: Payout) -> int | None:
    """Return the dealer who entered a prize's hand, if it was dealt at a live table."""
    closed = entries.first_of_hand(payout.hand, EntryKind.HAND_CLOSED)
    return closed.data["dealer"] if closed else None


def _require_signed_terms(actor: Actor, payout: Payout) -> None:
    """Under strict controls, refuse a prize whose terms rest on one supervisor's word."""
    if controls.are_strict(actor) and not is_signed(payout.jackpot_id):
        raise WRONG_STAGE(f"A second supervisor must first sign for the jackpot {payout.jackpot}.")
