"""Crediting players with comps, once for each sitting that has ended."""

from datetime import timedelta

from django.utils import timezone

from audit.actors import SYSTEM
from audit.log import entries, sealing
from audit.log.journal import CAGE, journal_of
from payouts import players

from ..models import CompLine, Sitting
from . import lines, rates
from .earning import Stakes, earned_by

_BATCH = 500
# Sittings do not commit in the order in which they end, and a clock can be put back.
_LOOK_BACK = timedelta(days=1)


def credit_ended_sittings() -> None:
    """Give each sitting that has ended since the first rate its line, even if it earned nothing."""
    first_rate = next(iter(rates.every_rate()), None)
    if first_rate is None:
        return
    since = first_rate.since
    last = CompLine.objects.filter(sitting__isnull=False).select_related("sitting").last()
    if last and last.sitting and last.sitting.ended:
        since = max(since, last.sitting.ended - _LOOK_BACK)
    ended = list(Sitting.objects.filter(ended__gte=since, comps=None).order_by("ended")[:_BATCH])
    if not ended:
        return
    found_at = timezone.now()
    sealing.seal_backlog()
    unsealed = entries.oldest_unsealed_time()
    if unsealed and unsealed < found_at:
        return  # Some of their hands may not be in the ledger yet.
    stakes = Stakes(found_at)
    for sitting in ended:
        _credit(sitting, stakes)


def _credit(sitting: Sitting, stakes: Stakes) -> None:
    earned = earned_by(sitting, rates.every_rate(), stakes)
    with journal_of(CAGE, SYSTEM) as journal:
        players.find_player(sitting.player_id, lock=True)
        if not CompLine.objects.filter(sitting=sitting).exists():
            lines.add_line(
                journal,
                CompLine.Kind.EARNED,
                sitting.player_id,
                earned.amount,
                sitting=sitting,
                seconds=earned.seconds,
            )
