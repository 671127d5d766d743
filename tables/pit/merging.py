"""Merging a person's two records. It moves money between accounts, so a supervisor signs."""

from dataclasses import asdict
from datetime import datetime

from audit import signatures
from audit.actors import Actor
from audit.log.journal import CAGE, Journal, journal_of
from audit.log.kinds import EntryKind
from audit.models import SignatureRequest
from audit.policy.permissions import Permission, require
from audit.problems import INVALID
from payouts import books, protection
from payouts.cash import large_cash
from payouts.currency import show
from payouts.identity import recognition
from payouts.identity.details import Details, details_of, save_details
from payouts.models import Player, PlayerDetails, PostingKind
from payouts.players import account_of, find_player
from payouts.problems import WRONG_STAGE

from ..access import devices
from . import accounts
from .player_locks import changing


def ask(actor: Actor, duplicate_id: int, kept_id: int) -> SignatureRequest:
    """Ask to merge a duplicate record into the one that is to be kept."""
    require(actor, Permission.CLOSE_ACCOUNTS)
    subject = f"player:{duplicate_id}"
    with journal_of(CAGE, actor) as journal:
        _require_mergeable(find_player(duplicate_id, lock=True), find_player(kept_id))
        if signatures.waiting(subject).exists():
            raise WRONG_STAGE("Something of this player's waits under To sign. Settle that first.")
        balance = books.balance_of(account_of(duplicate_id))
        return Merge.ask(journal, subject, balance, player=duplicate_id, kept=kept_id)


class Merge(signatures.Act):
    """A merge. The record that is kept takes the balance, and the stricter of each limit."""

    kind = "merge"
    can_be_cancelled = True

    def summary(self) -> signatures.Summary:
        duplicate, kept = (find_player(self.details[name]) for name in ("player", "kept"))
        return signatures.Summary(
            f"Merger of {duplicate.name} into {kept.name}",
            f"Two accounts: {_described(duplicate)}, and {_described(kept)}.",
            f"Card {kept.card} has the {show(self.request.amount or 0)} too. The other is closed.",
        )

    def carry_out(self, journal: Journal) -> None:
        devices.sign_out_everywhere(self.details["player"])
        with changing(journal.actor, self.details["player"], self.details["kept"]) as both:
            duplicate, kept = both
            _require_mergeable(duplicate, kept)
            self._move_balance(journal, duplicate, kept)
            _take_limits(journal, duplicate, kept)
            _take_details(duplicate, kept)
            large_cash.combine_totals(journal, duplicate.pk, kept.pk)
            accounts.shut(duplicate)
            merged = [duplicate.pk, *duplicate.duplicates.values_list("pk", flat=True)]
            Player.objects.filter(pk__in=merged).update(merged_into=kept)
            journal.write(EntryKind.PLAYER_MERGED, {"player": duplicate.pk, "kept": kept.pk})

    def _move_balance(self, journal: Journal, duplicate: Player, kept: Player) -> None:
        source, target = account_of(duplicate.pk), account_of(kept.pk)
        balances = {each.name: each.balance for each in books.lock_accounts([source, target])}
        if balances[source] != self.request.amount:
            raise WRONG_STAGE(
                "The balance has changed since this was asked. Refuse it, and ask again."
            )
        books.check_ceiling(sum(balances.values()))
        legs = {source: -balances[source], target: balances[source]}
        books.post(journal, PostingKind.MERGE, legs, player=kept.pk)


def _described(player: Player) -> str:
    born = details_of(player).birth_date
    return f"card {player.card}, born {born:%-d %B %Y}" if born else f"card {player.card}"


def _require_mergeable(duplicate: Player, kept: Player) -> None:
    if duplicate == kept:
        raise INVALID("Name another record to keep.")
    if duplicate.merged_into_id or duplicate.erased_at:
        raise WRONG_STAGE("That record has been merged or erased already.")
    if kept.closed_at:
        raise WRONG_STAGE("The account that is to be kept is closed.")
    accounts.require_unseated(duplicate)


def _take_limits(journal: Journal, duplicate: Player, kept: Player) -> None:
    """Give the kept record whichever exclusion, bar and loss limit is the stricter."""
    until = duplicate.excluded_until
    if until and protection.is_excluded(duplicate) and _is_later(until, kept.excluded_until):
        protection.exclude(journal, kept, until)
    until = duplicate.barred_until
    if until and protection.is_barred(duplicate) and _is_later(until, kept.barred_until):
        protection.bar(journal, kept, until, duplicate.bar_reason)
    limit = protection.loss_limit(duplicate)
    own_limit = protection.loss_limit(kept)
    if limit is not None and (own_limit is None or limit < own_limit):
        protection.set_loss_limit(journal, kept, limit)


def _is_later(moment: datetime, than: datetime | None) -> bool:
    return than is None or moment > than


def _take_details(duplicate: Player, kept: Player) -> None:
    """Fill in what the kept record lacks, and let it be known by the other's marks too."""
    other = details_of(duplicate)
    recognition.remember(duplicate, other)
    recognition.add_marks(kept, [each.mark for each in duplicate.marks.all()])
    duplicate.marks.all().delete()
    own = asdict(details_of(kept))
    filled = {name: own[name] or value for name, value in asdict(other).items()}
    filled["document_kind"] = own["document_kind"] if own["document"] else other.document_kind
    if filled["other_id"] == other.other_id:
        PlayerDetails.objects.filter(player=duplicate).update(other_id="")
    save_details(kept, Details(**filled))
