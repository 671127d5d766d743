"""How much a player may still lose today."""

from django.db.models import Q, Sum

from audit import days
from payouts import protection
from payouts.currency import money_refusal
from payouts.models import Leg, Player, PostingKind
from payouts.problems import LOSS_LIMIT

from ..models import Entrant, EntrantMoney, Seat, Sitting
from ..rules.chips import round_down
from ..state.table_state import TableState

GAMING_POSTINGS = (
    PostingKind.SETTLEMENT,
    PostingKind.SIDE_BETS,
    PostingKind.JACKPOT,
    PostingKind.TIME_CHARGE,
    PostingKind.CORRECTION,
)


def player_may_lose(player: Player) -> int | None:
    """Return what is left of the daily limit, with the day's winnings, or ``None`` if no limit."""
    if (limit := protection.loss_limit(player)) is None:
        return None
    today = days.today()
    records = [player.pk, *player.duplicates.values_list("pk", flat=True)]
    sittings = Sitting.objects.filter(
        Q(ended=None) | Q(ended__gte=days.start_of(today)), player__in=records
    )
    played = Leg.objects.filter(
        account__in=list(sittings.values_list("account", flat=True)),
        posting__day=today,
        posting__kind__in=(*GAMING_POSTINGS, PostingKind.UNFOLLOWED_PLAY),
    )
    net: int = played.aggregate(net=Sum("amount", default=0))["net"]
    return max(0, limit + net + _net_of_tournaments(records))


def _net_of_tournaments(players: list[int]) -> int:
    """Return today's prizes, less what was paid to enter. That counts as lost once it is paid."""
    money = EntrantMoney.objects.filter(entrant__player__in=players, day=days.today())
    money = money.exclude(entrant__status=Entrant.Status.REFUNDED)
    net: int = money.aggregate(net=Sum("amount", default=0))["net"]
    return net


def seat_may_lose(state: TableState, seat: Seat) -> int | None:
    """Return a seat's part of what its player may still lose, or ``None`` if there is no limit."""
    player = seat.player
    if player is None or state.table.tournament or not protection.has_limits(player):
        return None
    if seat not in state.remembered:
        whole = 0 if protection.is_shut_out(player) else player_may_lose(player)
        # Earlier seats have the first claim, so that all of them together stay within it.
        if whole:
            state.remembered[seat] = max(0, whole - _total_stacks(player, pk__lt=seat.pk))
        else:
            state.remembered[seat] = whole
    left: int | None = state.remembered[seat]
    return left


def playable_stack(state: TableState, seat: Seat) -> int:
    """Return the part of a stack that may be staked.

    Real chips cannot be held back: at a live table all play, or none.
    """
    left = seat_may_lose(state, seat)
    stack = seat.account.balance
    if left is None or (left and state.table.is_live):
        return stack
    return min(stack, round_down(left, state.chip))


def check_buying(player: Player | None, amount: int, what: str) -> None:
    """Refuse chips to a player who is excluded, or whose loss limit has no room for them.

    Chips at every table count, as any of them can be lost. Lock the player first.
    """
    if player is None:
        return
    protection.require_admitted(player, what)
    if (left := player_may_lose(player)) is None:
        return
    most = max(0, left - _total_stacks(player))
    if amount > most or not left:
        raise money_refusal(
            LOSS_LIMIT, "The player's daily loss limit leaves room for {most} more.", most=most
        )


def check_wager(state: TableState, seat: Seat, amount: int) -> None:
    """Refuse a wager from a player who is excluded, or who may not lose that much."""
    if seat.player:
        protection.require_admitted(seat.player, "wager")
    left = seat_may_lose(state, seat)
    if left is not None and amount > left:
        raise money_refusal(
            LOSS_LIMIT, f"Seat {seat.number} may lose only {{most}} more today.", most=left
        )


def _total_stacks(player: Player, **filters: int) -> int:
    """Sum a player's stacks in every cash game. ``filters`` narrow the seats."""
    seats = Seat.objects.filter(player=player, table__tournament=None, **filters)
    total: int = seats.aggregate(total=Sum("account__balance", default=0))["total"]
    return total
