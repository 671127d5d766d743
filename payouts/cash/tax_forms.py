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


def is_due_in_tournament(paid: int, prize: int) -> bool:
    """Say whether a tournament's prize is large, net of what was paid for that entry."""
    return bool(prize - paid > settings.TAX_FORM_TOURNAMENT)


def flag_tournament_prize(
    journal: Journal, tournament: int, player: int, *, paid: int, prize: int
) -> None:
    """Flag a tournament's prize if it needs a tax form."""
    if not is_due_in_tournament(paid, prize):
        return
    facts = {"tournament": tournament, "table": None, "seat": None, "wager": paid, "prize": prize}
    flag = TaxFlag.objects.create(day=days.today(), player_id=player, **facts)
    data = {"flag": flag.pk, "day": str(flag.day), "player": player} | facts
    journal.write(EntryKind.PRIZE_FLAGGED, data)
