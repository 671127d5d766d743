"""Who may play, and for how much: self-exclusion, the room's bar, and a daily loss limit."""

from datetime import date, datetime, timedelta

from django.utils import timezone

from audit import days
from audit.log.journal import Journal, timestamp
from audit.log.kinds import EntryKind
from audit.problems import INVALID

from .models import Player
from .problems import BARRED, CLOSED, EXCLUDED


def has_limits(player: Player) -> bool:
    """Say, without a query, whether a player may be shut out, or have a loss limit.

    Most have never set one, and a table asks about each seat at every turn.
    """
    dates = (player.excluded_until, player.barred_until, player.closed_at, player.next_limit_from)
    return any(dates) or player.loss_limit is not None


def is_excluded(player: Player) -> bool:
    return player.excluded_until is not None and player.excluded_until > timezone.now()


def is_barred(player: Player) -> bool:
    return player.barred_until is not None and player.barred_until > timezone.now()


def is_shut_out(player: Player) -> bool:
    """Say whether a player may not play: self-excluded, barred, or with a closed account."""
    return is_excluded(player) or is_barred(player) or player.closed_at is not None


def require_welcome(player: Player, what: str, who: str = "The player") -> None:
    """Refuse a player who is self-excluded or barred. ``what`` ends "so there can be no ..."."""
    if player.excluded_until and is_excluded(player):
        until = _in_words(player.excluded_until)
        raise EXCLUDED(f"{who} is self-excluded until {until}, so there can be no {what}.")
    if player.barred_until and is_barred(player):
        until = _in_words(player.barred_until)
        raise BARRED(f"{who} is barred until {until}, so there can be no {what}.")


def require_admitted(player: Player, what: str) -> None:
    """Refuse a player who is shut out. ``what`` ends "so there can be no ..."."""
    require_welcome(player, what)
    if player.closed_at:
        raise CLOSED(f"The player's account is closed, so there can be no {what}.")


def _in_words(moment: datetime) -> str:
    return f"{timezone.localtime(moment):%-d %B %Y}"


def exclude(journal: Journal, player: Player, until: datetime) -> None:
    """Exclude a player until some moment. An exclusion can be lengthened, and never shortened."""
    ends_no_later = player.excluded_until is not None and until <= player.excluded_until
    if until <= timezone.now() or ends_no_later:
        raise INVALID("An exclusion must end in the future, and later than any that is in force.")
    player.excluded_until = until
    player.save(update_fields=["excluded_until"])
    journal.write(EntryKind.PLAYER_EXCLUDED, {"player": player.pk, "until": timestamp(until)})


def bar(journal: Journal, player: Player, until: datetime, reason: str) -> None:
    """Bar a player until some moment. The reason may name people, so it is not logged."""
    ends_no_later = player.barred_until is not None and until <= player.barred_until
    if until <= timezone.now() or ends_no_later:
        raise INVALID("A bar must end in the future, and later than any that is in force.")
    player.barred_until = until
    player.bar_reason = reason
    player.save(update_fields=["barred_until", "bar_reason"])
    journal.write(EntryKind.PLAYER_BARRED, {"player": player.pk, "until": timestamp(until)})


def lift_bar(journal: Journal, player: Player) -> None:
    player.barred_until = None
    player.bar_reason = ""
    player.save(update_fields=["barred_until", "bar_reason"])
    journal.write(EntryKind.PLAYER_BAR_LIFTED, {"player": player.pk})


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

    A lower limit binds from the next hand. A higher one waits until a whole gaming day has passed.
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
