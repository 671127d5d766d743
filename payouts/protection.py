"""What protects a player: self-exclusion, a daily loss limit, and the watch on large cash."""

from datetime import date, datetime, timedelta

from django.conf import settings
from django.utils import timezone

from audit import days
from audit.log.journal import Journal, timestamp
from audit.log.kinds import EntryKind
from audit.problems import INVALID

from .models import CashTotal, Player
from .problems import EXCLUDED


def has_limits(player: Player) -> bool:
    """Most have never set one, and a table asks about each seat at every turn."""
    return bool(player.excluded_until or player.next_limit_from or player.loss_limit is not None)


def is_excluded(player: Player) -> bool:
    return player.excluded_until is not None and player.excluded_until > timezone.now()


def require_admitted(player: Player, what: str) -> None:
    if player.excluded_until and is_excluded(player):
        until = f"{timezone.localtime(player.excluded_until):%-d %B %Y}"
        raise EXCLUDED(f"The player is self-excluded until {until}, so there can be no {what}.")


def exclude(journal: Journal, player: Player, until: datetime) -> None:
    """An exclusion can be lengthened, and never shortened."""
    if until <= max(filter(None, (timezone.now(), player.excluded_until))):
        raise INVALID("An exclusion must end in the future, and later than any that is in force.")
    player.excluded_until = until
    player.save(update_fields=["excluded_until"])
    journal.write(EntryKind.PLAYER_EXCLUDED, {"player": player.pk, "until": timestamp(until)})


def loss_limit(player: Player) -> int | None:
    due = player.next_limit_from and player.next_limit_from <= days.today()
    return player.next_loss_limit if due else player.loss_limit


def pending_from(player: Player) -> date | None:
    """The gaming day on which a looser limit starts, if that is still to come."""
    starts = player.next_limit_from
    return starts if starts and starts > days.today() else None


def set_loss_limit(journal: Journal, player: Player, limit: int | None) -> None:
    """A lower limit binds at once. A higher one waits until a whole gaming day has passed."""
    before = loss_limit(player)
    looser = before is not None and (limit is None or limit > before)
    starts = days.today() + timedelta(days=2 * looser)
    player.loss_limit = before if looser else limit
    player.next_loss_limit, player.next_limit_from = (limit, starts) if looser else (None, None)
    player.save(update_fields=["loss_limit", "next_loss_limit", "next_limit_from"])
    change = {"before": before, "after": limit, "from": str(starts)}
    journal.write(EntryKind.PLAYER_LIMIT_SET, {"player": player.pk} | change)


def count_cash(
    journal: Journal, player: int | None, *, cash_in: int = 0, cash_out: int = 0
) -> None:
    """Cash in and cash out are totalled apart, and either can raise the flag."""
    if player is None:
        return
    totals = CashTotal.objects.select_for_update(no_key=True)
    total, _ = totals.get_or_create(player_id=player, day=days.today())
    total.cash_in, total.cash_out = total.cash_in + cash_in, total.cash_out + cash_out
    if not total.flagged and max(total.cash_in, total.cash_out) > settings.CASH_FLAG_AMOUNT:
        total.flagged = True
        data = {"day": str(total.day), "cash_in": total.cash_in, "cash_out": total.cash_out}
        journal.write(EntryKind.PLAYER_CASH_FLAGGED, {"player": player} | data)
    total.save()
