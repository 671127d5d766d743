"""Flagging the prizes that need a tax form. The room fills in the form: nothing is filed here."""

from django.conf import settings

from audit import days
from audit.log.journal import Journal
from audit.log.kinds import EntryKind

from ..models import TaxFlag


def flag_if_due(
    journal: Journal, hand: int, seat: int, player: int | None, *, wager: int, prize: int
) -> None:
    """Flag a prize at a table that is large both in itself and against its wager."""
    if prize < max(1, settings.TAX_FORM_AMOUNT, settings.TAX_FORM_ODDS * wager):
        return
    facts = {"table": journal.place()["table"], "seat": seat, "wager": wager, "prize": prize}
    flag = TaxFlag.objects.create(day=days.today(), hand=hand, player_id=player, **facts)
    data = {"flag": flag.pk, "day": str(flag.day), "player": player} | facts
    journal.write(EntryKind.PRIZE_FLAGGED, data, hand=hand)
