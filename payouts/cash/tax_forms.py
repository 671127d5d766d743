"""Flagging the prizes that need a tax form. The room fills in the form: nothing is filed here."""

from django.conf import settings

from audit import days
from audit.log.journal import Journal
from audit.log.kinds import EntryKind

from ..models import TaxFlag


def is_due(wager: int, prize: int) -> bool:
    """Say whether a prize is large both in itself and against its wager."""
    return prize >= max(1, settings.TAX_FORM_AMOUNT, settings.TAX_FORM_ODDS * wager)


def flag_if_due(
    journal: Journal,
    hand: int,
    seat: int,
    player: int | None,
    *,
    wager: int,
    prize: int,
    table: int | None = None,
) -> None:
    """Flag a prize that needs a tax form. Name its ``table``, unless the journal is that one's."""
    if not is_due(wager, prize):
        return
    table = table or journal.place()["table"]
    facts = {"table": table, "seat": seat, "wager": wager, "prize": prize}
    flag = TaxFlag.objects.create(day=days.today(), hand=hand, player_id=player, **facts)
    data = {"flag": flag.pk, "day": str(flag.day), "player": player} | facts
    journal.write(EntryKind.PRIZE_FLAGGED, data, hand=hand)
