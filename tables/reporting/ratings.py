"""Players' ratings: how long each played, for how much, and what the house made of it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from fractions import Fraction

from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone

from audit.log import entries, results
from audit.log.kinds import EntryKind
from audit.models import HandRecord, HandSeat
from payouts.models import Leg, Player

from ..models import Sitting
from ..rules.games import GAMES
from ..rules.pots import divide
from ..wagers.loss_limits import GAMING_POSTINGS
from . import rated
from .sheet import Column, Period, Row, Sheet, summed
from .theoretical_win import against_the_bank, expectations

_COLUMNS = (
    Column("name", "Player", "text"),
    Column("hours", "Hours seated", "rate"),
    Column("hands", "Hands", "count"),
    Column("average_bet", "Average bet"),
    Column("actual", "Loss, actual"),
    Column("theoretical", "Loss, in theory"),
)
_NOTE = (
    "Both losses are the player's. Each has their share of the rake and their time charges, and "
    "never what players win from each other. The actual loss adds what they lost at the bank's "
    "games, with whole side bets and prizes and without awards, so it is not the house's win. The "
    "loss in theory adds the exact edge on each ante and each side bet at fixed odds, and the "
    "stated edge at rated tables, where no player's actual result is known. A bet is an ante, all "
    "that went into one pot, or the average that was entered."
)


@dataclass
class _Rating:
    """One player's sums."""

    time: timedelta = timedelta()
    hands: int = 0
    bets: Fraction = Fraction()
    wagered: Fraction = Fraction()
    paid: int = 0  # In rake and time charges.
    lost_to_bank: int = 0
    edge: Fraction = Fraction()  # What the house's edge comes to on their bets.

    def as_row(self) -> Row:
        return {
            "hours": round(self.time / timedelta(hours=1), 2),
            "hands": self.hands,
            "average_bet": round(self.wagered / self.bets) if self.bets else 0,
            "actual": self.lost_to_bank + self.paid,
            "theoretical": round(self.edge) + self.paid,
        }


def ratings(period: Period, player: int | None = None) -> Sheet:
    """Report everybody who was seated, with or without a hand recorded, or only one player."""
    whose = Q(player=player) if player else Q(player__isnull=False)
    found = defaultdict[int, _Rating](_Rating)
    _add_sittings(found, period, whose)
    _add_hands(found, period, whose)
    names = dict(Player.objects.filter(pk__in=found).values_list("pk", "name"))
    rows: list[Row] = [
        {"key": key, "name": names.get(key)} | each.as_row() for key, each in found.items()
    ]
    rows.sort(key=lambda row: (-row["theoretical"], row["key"]))
    totals = summed(_COLUMNS, rows) | {"average_bet": None}
    return Sheet(_COLUMNS, rows, totals, charted=("theoretical", "actual"), note=_NOTE)


def _add_sittings(found: defaultdict[int, _Rating], period: Period, whose: Q) -> None:
    """Add each sitting's time, its play at a rated table, and what it lost to the bank."""
    sittings = Sitting.objects.filter(
        whose, Q(ended=None) | Q(ended__gte=period.start), began__lt=period.end
    )
    rated_play = rated.play_by("account", period)
    by_account = {}
    for sitting in sittings:
        began = max(sitting.began, period.start)
        ended = min(sitting.ended or timezone.now(), period.end)
        if ended < began:  # The period has yet to begin.
            continue
        rating = by_account[sitting.account_id] = found[sitting.player_id]
        rating.time += ended - began
        play = rated_play[sitting.account_id]
        rating.bets += play.rounds
        rating.wagered += play.wagered
        rating.edge += play.win
    against_bank = Leg.objects.filter(
        account__in=sittings.values("account"),
        posting__day__range=period.days,
        posting__kind__in=GAMING_POSTINGS,
        posting__game__in=[code for code, game in GAMES.items() if game.banked],
    )
    for account, net in against_bank.values_list("account").annotate(Sum("amount")):
        by_account[account].lost_to_bank -= net


def _add_hands(found: defaultdict[int, _Rating], period: Period, whose: Q) -> None:
    """Add each player's hands, with their bets, their rake and time charges, and the edge."""
    records = HandRecord.objects.filter(day__range=period.days, tournament=None)
    records = records.exclude(status="void").exclude(entries.has_entry(EntryKind.HAND_STRUCK))
    seats = HandSeat.objects.filter(whose, record__in=records).order_by()
    sums = seats.values_list("player").annotate(
        hands=Count("pk"),
        bets=Count("pk", filter=Q(wager__gt=0)),
        wagered=Sum("wager"),
        charged=Sum("paid"),
    )
    for player, hands, bets, wagered, paid in sums:
        rating = found[player or 0]
        rating.hands += hands
        rating.bets += bets
        rating.wagered += wagered
        rating.paid += paid
    banked = seats.filter(record__in=against_the_bank(records))
    for player, expected in expectations(banked, "player").items():
        found[player].edge += expected.win
    _share_restated_rake(found, records.filter(entries.has_entry(EntryKind.HAND_RESTATED)))


def _share_restated_rake(found: dict[int, _Rating], restated: QuerySet[HandRecord]) -> None:
    """Replace each seat's share of the rake that was first tallied with that of the true one."""
    records = list(restated.prefetch_related("seats"))
    now = results.of_hands(record.hand for record in records)
    for record in records:
        seats = list(record.seats.all())
        tally = now[record.hand].tally
        before = divide(record.rake, range(len(seats)))
        after = divide(tally.rake if tally else record.rake, range(len(seats)))
        for place, seat in enumerate(seats):
            if seat.player in found:
                found[seat.player].paid += after[place] - before[place]
