"""Notes that a kiosk takes into a player's account. ``tables.access`` says which kiosks may."""

from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet, Sum
from django.utils import timezone

from audit import days
from audit.actors import Actor
from audit.log.journal import Journal
from audit.policy import bounds

from .. import books, players, protection
from ..currency import money_refusal
from ..models import CageTransaction, PostingKind
from ..problems import KIOSK_LIMIT
from . import drawers
from .transactions import transact

RECENT = timedelta(minutes=5)


def take(journal: Journal, kiosk_name: str, amount: int) -> CageTransaction:
    """Post a deposit by the journal's actor, a player at a kiosk, into that kiosk's drawer."""
    bounds.MONEY.check(amount, "An amount")
    player = players.find_player(journal.actor.player or 0, lock=True)
    protection.require_admitted(player, "deposit")
    _require_within_the_days_limit(player.pk, amount)
    drawer = drawers.drawer_of_kiosk(journal, journal.actor.device or 0, kiosk_name)
    account = players.account_of(player.pk)
    legs = {drawers.CASH: -amount, account: amount}
    made = transact(journal, PostingKind.DEPOSIT, legs, player=player.pk, drawer=drawer)
    books.check_ceiling(books.balance_of(account))
    return made


def recent(actor: Actor) -> QuerySet[CageTransaction]:
    """Return what a player has paid in during the last few minutes, at the kiosk where they are."""
    here = _of_player(actor.player or 0).filter(drawer__kiosk=actor.device or 0)
    lately = here.filter(posting__at__gte=timezone.now() - RECENT)
    return lately.select_related("posting").order_by("pk")


def _of_player(player: int) -> QuerySet[CageTransaction]:
    """Return a player's deposits at kiosks, less any that were reversed."""
    return CageTransaction.objects.filter(player=player, drawer__kiosk__isnull=False, reversal=None)


def _require_within_the_days_limit(player: int, amount: int) -> None:
    """Bound what an account can gain on a machine's word, before anybody has counted the notes."""
    most = settings.KIOSK_DAILY_AMOUNT
    today = _of_player(player).filter(posting__day=days.today())
    if today.aggregate(cash=Sum("cash", default=0))["cash"] + amount > most:
        sentence = "Kiosks take {most} a day for an account. Please pay in {given} at the cashier."
        raise money_refusal(KIOSK_LIMIT, sentence, most=most, given=amount)
