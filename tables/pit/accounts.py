"""The life of a player's account: a new card, closing and reopening it, and erasing its owner."""

from django.db.models import Q
from django.utils import timezone

from audit import signatures
from audit.actors import Actor
from audit.log.journal import CAGE, SETUP, Journal, journal_of
from audit.log.kinds import EntryKind
from audit.models import SignatureRequest
from audit.policy.permissions import Permission, require
from payouts import books, jackpots, players, protection
from payouts.currency import money_refusal
from payouts.models import IdentityCheck, Player, PlayerDetails
from payouts.players import find_player
from payouts.problems import WRONG_STAGE

from ..access import devices
from ..models import Entrant, Seat, Tournament
from ..problems import ALREADY_SEATED
from ..seats import waiting_lists

ERASED_NAME = "Erased player"


def replace_card(actor: Actor, player_id: int, card: str | None = None) -> Player:
    """Replace a lost card, and sign its holder out of any kiosk. The PIN stays."""
    require(actor, Permission.REGISTER_PLAYERS)
    with journal_of(SETUP, actor) as journal:
        devices.sign_out_everywhere(player_id)
        player = players.find_open(player_id, "new card")
        players.set_card(journal, player, card)
    return player


def close(actor: Actor, player_id: int) -> None:
    """Close an empty account. Its history stays, and so does any exclusion or bar."""
    require(actor, Permission.CLOSE_ACCOUNTS)
    with journal_of(CAGE, actor) as journal:
        devices.sign_out_everywhere(player_id)
        player = players.find_open(player_id, "closing")
        _require_empty(player)
        require_nothing_waiting(player)
        shut(player)
        journal.write(EntryKind.PLAYER_CLOSED, {"player": player_id})


def shut(player: Player) -> None:
    """Mark a locked player's account closed, unless they are at a table."""
    require_unseated(player)
    waiting_lists.strike_off(player.pk)
    player.closed_at = player.closed_at or timezone.now()
    player.save(update_fields=["closed_at"])


def require_unseated(player: Player) -> None:
    """Refuse for a player who sits at a table, or may yet be paid by a tournament."""
    if seat := Seat.objects.filter(player=player).select_related("table").first():
        raise ALREADY_SEATED(f"{player.name} has a seat at {seat.table.name}, and must leave it.")
    is_undecided = Q(
        tournament__status__in=(Tournament.Status.REGISTERING, Tournament.Status.RUNNING)
    )
    is_unpaid = ~Q(payment__in=(Entrant.Payment.NONE, Entrant.Payment.PAID))
    entries = Entrant.objects.filter(player=player).select_related("tournament")
    if entrant := entries.filter(
        is_unpaid | is_undecided & ~Q(status=Entrant.Status.REFUNDED)
    ).first():
        raise WRONG_STAGE(f"{player.name} is in {entrant.tournament}. Wait until that is paid out.")


def reopen(actor: Actor, player_id: int) -> None:
    """Open a closed account again."""
    require(actor, Permission.CLOSE_ACCOUNTS)
    with journal_of(CAGE, actor) as journal:
        player = find_player(player_id, lock=True)
        if not player.closed_at or player.merged_into_id or player.erased_at:
            raise WRONG_STAGE("Only an account that is closed, not merged or erased, can reopen.")
        player.closed_at = None
        player.save(update_fields=["closed_at"])
        journal.write(EntryKind.PLAYER_REOPENED, {"player": player_id})


def ask_to_erase(actor: Actor, player_id: int) -> SignatureRequest:
    """Ask to erase the personal details of a closed account."""
    require(actor, Permission.CLOSE_ACCOUNTS)
    with journal_of(CAGE, actor) as journal:
        player = find_player(player_id, lock=True)
        _require_erasable(player)
        require_nothing_waiting(player)
        return Erasure.ask(journal, f"player:{player_id}", player=player_id)


def require_nothing_waiting(player: Player) -> None:
    """Refuse while money for a player, or a change to their record, waits for a signature."""
    has_prize = jackpots.waiting_payouts().filter(player=player.pk).exists()
    if has_prize or signatures.waiting(f"player:{player.pk}").exists():
        raise WRONG_STAGE("Something of this player's waits under To sign. Settle that first.")


class Erasure(signatures.Act):
    """The erasure of who a player was. The log knows them only by number, so it still verifies."""

    kind = "erasure"
    can_be_cancelled = True

    def summary(self) -> signatures.Summary:
        return signatures.Summary(
            f"Erasure of {find_player(self.details['player']).name}",
            "The account is closed, with its owner's name and details.",
            "The name, card and details are gone for good. The money's history stays.",
        )

    def carry_out(self, journal: Journal) -> None:
        player = find_player(self.details["player"], lock=True)
        _require_erasable(player)
        if not (protection.is_excluded(player) or protection.is_barred(player)):
            player.marks.all().delete()
        for record in (player, *player.duplicates.all()):
            _erase(record)
            journal.write(EntryKind.PLAYER_ERASED, {"player": record.pk})


def _erase(player: Player) -> None:
    PlayerDetails.objects.filter(player=player).delete()
    IdentityCheck.objects.filter(player=player).update(guest="", document="")
    player.name = ERASED_NAME
    player.card = f"erased {player.pk}"  # No card can have a space.
    player.search_name = player.pin_hash = player.bar_reason = ""
    player.erased_at = timezone.now()
    player.save()


def _require_erasable(player: Player) -> None:
    if player.merged_into_id:
        raise WRONG_STAGE("This record was merged. Erasing the one that was kept erases both.")
    if player.erased_at or not player.closed_at:
        raise WRONG_STAGE("Only a closed account can be erased, and only once.")
    _require_empty(player)


def _require_empty(player: Player) -> None:
    (account,) = books.lock_accounts([players.account_of(player.pk)])
    if account.balance:
        sentence = "The account holds {balance}. Pay that out first."
        raise money_refusal(WRONG_STAGE, sentence, balance=account.balance)
