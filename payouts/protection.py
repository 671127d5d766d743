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
    """Say, without a query, whether a player may have an exclusion or a loss limit.

    Most have never set one, and a table asks about each seat at every turn.
    """
    return bool(player.excluded_until or player.next_limit_from or player.loss_limit is not None)


def is_excluded(player: Player) -> bool:
    return player.excluded_until is not None and player.excluded_until > timezone.now()


def require_admitted(player: Player, what: str) -> None:
    """Refuse a self-excluded player. ``what`` ends "so there can be no ..."."""
    if player.excluded_until and is_excluded(player):
        until = f"{timezone.localtime(player.excluded_until):%-d %B %Y}"
        raise EXCLUDED(f"The player is self-excluded until {until}, so there can be no {what}.")


def exclude(journal: Journal, player: Player, until: datetime) -> None:
    """Exclude a player until some moment. An exclusion can be lengthened, and never shortened."""
    ends_no_later = player.excluded_until is not None and until <= player.excluded_until
    if until <= timezone.now() or ends_no_later:
        raise INVALID("An exclusion must end in the future, and later than any that is in force.")
    player.excluded_until = until
    player.save(update_fields=["excluded_until"])
    journal.write(EntryKind.PLAYER_EXCLUDED, {"player": player.pk, "until": timestamp(until)})


def loss_limit(player: Player) -> int | None:
    """Return the daily loss limit that is in force today, if there is one."""
    due = player.next_limit_from and player.next_limit_from <= days.today()
    return player.next_loss_limit if due else player.loss_limit


def pending_from(player: Player) -> date | None:
    """Return the gaming day on which a looser limit starts, if that is still to come."""
    starts = player.next_limit_from
    return starts if starts and starts > days.today() else None


def set_loss_limit(journal: Journal, player: Player, limit: int | None) -> None:
    """Set a player's daily loss limit, or lift it with ``None``.

    A lower limit binds at once. A higher one waits until a whole gaming day has passed.
    """
    before = loss_limit(player)
    looser = before is not None and (limit is None or limit > before)
    if looser:
        starts = days.today() + timedelta(days=2)
        player.loss_limit = before
        player.next_loss_limit = limit
        player.next_limit_from = starts
    else:
        starts = days.today()
        player.loss_limit = limit
        player.next_loss_limit = None
        player.next_limit_from = None
    player.save(update_fields=["loss_limit", "next_loss_limit", "next_limit_from"])
    change = {"before": before, "after": limit, "from": str(starts)}
    journal.write(EntryKind.PLAYER_LIMIT_SET, {"player": player.pk} | change)


def count_cash(
    journal: Journal, player: int | None, *, cash_in: int = 0, cash_out: int = 0
) -> None:
    """Add to a player's cash for the gaming day, and flag the day if the total is large.

    Cash in and cash out are totalled apart, and either can raise the flag.
    """
    if player is None:
        return
    totals = CashTotal.objects.select_for_update(no_key=True)
    total, _ = totals.get_or_create(player_id=player, day=days.today())
    total.cash_in += cash_in
    total.cash_out += cash_out
    if not total.flagged and max(total.cash_in, total.cash_out) > settings.CASH_FLAG_AMOUNT:
        total.flagged = True
        data = {"day": str(total.day), "cash_in": total.cash_in, "cash_out": total.cash_out}
        journal.write(EntryKind.PLAYER_CASH_FLAGGED, {"player": player} | data)
    total.save()
