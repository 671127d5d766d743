"""How much a player may still lose today."""

from django.db.models import Q, Sum

from audit import days
from payouts import protection
from payouts.currency import money_refusal
from payouts.models import Leg, Player, PostingKind
from payouts.problems import LOSS_LIMIT

from ..models import Seat, Sitting
from ..state.table_state import TableState

GAMING_POSTINGS = (
    PostingKind.SETTLEMENT,
    PostingKind.SIDE_BETS,
    PostingKind.JACKPOT,
    PostingKind.TIME_CHARGE,
    PostingKind.CORRECTION,
)


def player_may_lose(player: Player) -> int | None:
    """What is left of the daily limit, with the day's winnings. ``None`` if there is no limit."""
    if (limit := protection.loss_limit(player)) is None:
        return None
    today = days.today()
    sittings = Sitting.objects.filter(
        Q(ended=None) | Q(ended__gte=days.start_of(today)), player=player
    )
    played = Leg.objects.filter(
        account__in=list(sittings.values_list("account", flat=True)),
        posting__day=today,
        posting__kind__in=GAMING_POSTINGS,
    )
    net: int = played.aggregate(net=Sum("amount", default=0))["net"]
    return max(0, limit + net)


def seat_may_lose(state: TableState, seat: Seat) -> int | None:
    player = seat.player
    if player is None or not protection.has_limits(player):
        return None
    if seat not in state.remembered:
        whole = 0 if protection.is_excluded(player) else player_may_lose(player)
        # Earlier seats have the first claim, so that all of them together stay within it.
        state.remembered[seat] = whole and max(0, whole - _stacks(player, pk__lt=seat.pk))
    left: int | None = state.remembered[seat]
    return left


def playable_stack(state: TableState, seat: Seat) -> int:
    """The part of a stack that may be staked. Real chips cannot be held back: all play, or none."""
    left, stack = seat_may_lose(state, seat), seat.account.balance
    return stack if left is None or (left and state.table.is_live) else min(stack, left)


def check_buying(player: Player | None, amount: int, what: str) -> None:
    """Chips at every table count, as any of them can be lost. Lock the player first."""
    if player is None:
        return
    protection.require_admitted(player, what)
    if (left := player_may_lose(player)) is None:
        return
    most = max(0, left - _stacks(player))
    if amount > most or not left:
        raise money_refusal(
            LOSS_LIMIT, "The player's daily loss limit leaves room for {most} more.", most=most
        )


def check_wager(state: TableState, seat: Seat, amount: int) -> None:
    if seat.player:
        protection.require_admitted(seat.player, "wager")
    if (left := seat_may_lose(state, seat)) is not None and amount > left:
        raise money_refusal(
            LOSS_LIMIT, f"Seat {seat.number} may lose only {{most}} more today.", most=left
        )


def _stacks(player: Player, **which: int) -> int:
    seats = Seat.objects.filter(player=player, **which)
    total: int = seats.aggregate(total=Sum("account__balance", default=0))["total"]
    return total
