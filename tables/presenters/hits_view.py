"""The hands that have hit a promotion, as staff see them, and as their own table does."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from audit import days, signatures
from audit.log import entries
from audit.log.kinds import EntryKind
from audit.presenters.answers import Answer
from audit.problems import Refusal
from payouts.currency import show

from ..models import Claim, Pool, PoolHit, Prize
from ..promotions import drops, entering, funds, high_hands, hits, wording
from ..rules.games import GAMES
from ..rules.promotions.qualifying import Missed, Qualified
from ..rules.promotions.showdown import board_size
from ..rules.promotions.terms import BadBeat
from ..state.table_state import TableState
from .promotions_view import FundView, fund_view

_NEWS_FOR = timedelta(minutes=15)
_MOST_NOTICES = 3


class ShownCards(Answer):
    """The cards that one seat showed."""

    seat: int
    cards: list[str]


class PrizeView(Answer):
    """One seat's prize."""

    id: int
    seat: int
    player: int | None
    """Null for a guest."""
    part: str
    """`loser`, `winner`, `table` or `high_hand`."""
    amount: int
    status: str
    """`held`, `paid` or `returned`."""
    was_paid_in_cash: bool = False
    """If it is `returned` all the same, the house has made it good."""


class PoolHitView(Answer):
    """A hand that has met a promotion's conditions, and what came of it."""

    id: int
    pool: int
    pool_name: str
    hand: int
    table: int
    at: datetime
    says: str
    """Who made it, and with what."""
    board: list[str]
    shown: list[ShownCards]
    entered: bool
    """The dealer entered the cards. Otherwise the service found it."""
    status: str
    """`entered`, `standing`, `won`, `beaten` or `withdrawn`."""
    standing: str
    """How it stands now, in words."""
    request: int | None
    """What a supervisor has to sign for it next, if anything."""
    prizes: list[PrizeView]


class PromotionNotice(Answer):
    """A hit or a near miss at a table. It tells only of cards that were shown."""

    hand: int
    promotion: str
    is_hit: bool
    says: str
    is_waiting: bool = False
    """It waits for a supervisor, so it will soon change."""
    request: int | None = None
    """For staff: what a supervisor has to sign for it next."""
    is_yours: bool = False
    """This member of staff asked for that, so a supervisor can sign it by badge at their screen."""


class EnterableHand(Answer):
    """A hand whose cards the dealer can enter for a promotion."""

    hand: int
    seats: list[int]
    board_cards: int
    needs_pot: bool


class TablePromotions(Answer):
    """A table's fund, and its latest hits and near misses."""

    fund: FundView | None
    """Null if the table takes no drop."""
    notices: list[PromotionNotice]
    enterable: EnterableHand | None
    """For the table's dealer: the last hand, if its cards were not recorded."""
    enterable_again: list[EnterableHand] = []
    """For the table's dealer: earlier hands of the last hour whose hits were withdrawn."""


def with_details(found: QuerySet[PoolHit]) -> QuerySet[PoolHit]:
    return found.select_related("pool", "claim").prefetch_related("prizes")


def hit_view(hit: PoolHit) -> PoolHitView:
    return PoolHitView(
        id=hit.pk,
        pool=hit.pool_id,
        pool_name=hit.pool.name,
        hand=hit.hand,
        table=hit.table,
        at=hit.at,
        says=wording.what_hit(hit.seats, hit.strength),
        board=hit.board,
        shown=hit.shown,
        entered=hit.request is not None,
        status=hit.status,
        standing=f"Withdrawn: {hit.reason}" if hit.reason else _standing(hit),
        request=_next_request(hit),
        prizes=[PrizeView.model_validate(each, from_attributes=True) for each in _prizes(hit)],
    )


def _prizes(hit: PoolHit) -> list[Prize]:
    """List a hit's prizes, the largest first, without those of a claim that was made again."""
    won = [each for each in hit.prizes.all() if each.claim_id == hit.claim_id]
    return sorted(won, key=lambda prize: (-prize.amount, prize.seat))


def _next_request(hit: PoolHit) -> int | None:
    if hit.status == PoolHit.Status.ENTERED:
        return hit.request
    return hit.claim.request if hit.claim and hit.claim.status == Claim.Status.WAITING else None


def _standing(hit: PoolHit) -> str:
    """Say how a hit stands, in words that the whole table may read."""
    match hit.status:
        case PoolHit.Status.ENTERED:
            return "The floor has to confirm the cards."
        case PoolHit.Status.WITHDRAWN:
            return "It has been withdrawn."
        case PoolHit.Status.WON:
            return _what_it_won(hit)
    if hit.period_end and hit in high_hands.leaders(hit.pool_id, hit.period_end):
        until = days.on_the_clock(hit.period_end, "%H:%M")
        return f"It is the hand to beat in the period to {until}."
    return "Another hand of its period is better."


def _what_it_won(hit: PoolHit) -> str:
    won = _prizes(hit)
    if not won:
        return "The pool had nothing to pay."
    total = show(sum(prize.amount for prize in won))
    if _next_request(hit):
        return f"Its prizes come to {total}, and are held until a supervisor signs."
    if any(prize.status == Prize.Status.HELD for prize in won):
        return f"Its prizes came to {total}. Accounts are paid, and guests collect at the cage."
    return f"Its prizes came to {total}, and have been paid."


def table_promotions(state: TableState) -> TablePromotions:
    """Show a table's promotions as ``state.actor`` may see them."""
    drop = drops.drop_at(state.table)
    return TablePromotions(
        fund=fund_view(funds.terms_of(drop.version)) if drop else None,
        notices=[*_unpaid_notices(state), *_hit_notices(state), *_miss_notices(state)],
        enterable=_enterable(state, state.table.last_hand or 0) if state.is_own_dealer else None,
        enterable_again=_enterable_again(state) if state.is_own_dealer else [],
    )


def _unpaid_notices(state: TableState) -> Iterator[PromotionNotice]:
    """Tell of a live hand that has ended and is not paid, while its cards are still on the felt."""
    if state.in_play is None:
        return
    for verdict in hits.foreseen(state.in_play.hand):
        yield PromotionNotice(
            hand=state.in_play.number,
            promotion=verdict.promotion.name,
            is_hit=isinstance(verdict, Qualified),
            says=wording.why_not(verdict) if isinstance(verdict, Missed) else _foretold(verdict),
        )


def _foretold(verdict: Qualified) -> str:
    seats = [{"seat": seat, "part": part} for seat, part in verdict.parts.items()]
    advice = "It counts once the hand is paid."
    if isinstance(verdict.promotion, BadBeat):
        advice = (
            f"Leave the cards for a supervisor to see, and pay no prize from the tray. {advice}"
        )
    return f"{wording.what_hit(seats, verdict.hand.value)}. {advice}"


def _hit_notices(state: TableState) -> Iterator[PromotionNotice]:
    since = state.now - _NEWS_FOR
    is_open = Q(status=PoolHit.Status.ENTERED) | Q(claim__status=Claim.Status.WAITING)
    has_won = Q(status=PoolHit.Status.WON) & (Q(at__gte=since) | Q(period_end__gte=since))
    is_news = is_open | has_won | Q(hand=state.table.last_hand or 0)
    here = PoolHit.objects.filter(is_news, table=state.table.pk, at__gte=since - timedelta(days=1))
    for hit in with_details(here).order_by("-hand", "-pk")[:_MOST_NOTICES]:
        request = _next_request(hit) if state.actor.staff else None
        what = wording.what_hit(hit.seats, hit.strength)
        yield PromotionNotice(
            hand=hit.hand,
            promotion=hit.pool.name,
            is_hit=hit.status != PoolHit.Status.WITHDRAWN,
            says=f"{what}. {_standing(hit)}{_own_part(state, hit)}",
            is_waiting=_next_request(hit) is not None,
            request=request,
            is_yours=bool(
                request and signatures.find_request(request).asked_by == state.actor.staff
            ),
        )


def _own_part(state: TableState, hit: PoolHit) -> str:
    """Tell a player their own prize, and the dealer not to pay any."""
    won = _prizes(hit) if hit.status == PoolHit.Status.WON else []
    if won and state.is_own_dealer:
        return " Pay none from the tray."
    own = [each for each in won if each.player and each.player == state.actor.player]
    return f" Yours is {show(own[0].amount)}." if own else ""


def _miss_notices(state: TableState) -> Iterator[PromotionNotice]:
    last = state.table.last_hand or 0
    for entry in entries.of_hand(last, EntryKind.PROMOTION_MISSED):
        name = Pool.objects.get(pk=entry.data["pool"]).name
        yield PromotionNotice(hand=last, promotion=name, is_hit=False, says=entry.data["says"])


def _enterable_again(state: TableState) -> list[EnterableHand]:
    here = PoolHit.objects.filter(table=state.table.pk, at__gte=state.now - entering.LATEST)
    rows = list(here.values_list("hand", "pool", "status"))
    counting = {(hand, pool) for hand, pool, status in rows if status != PoolHit.Status.WITHDRAWN}
    open_again = {hand for hand, pool, _ in rows if (hand, pool) not in counting}
    hands = sorted(open_again - {state.table.last_hand})
    return [found for number in hands if (found := _enterable(state, number))]


def _enterable(state: TableState, number: int) -> EnterableHand | None:
    try:
        closed, money = entering.paid_hand(state, number)
    except Refusal:
        return None
    return EnterableHand(
        hand=number,
        seats=sorted(seat["seat"] for seat in closed.data["seats"]),
        board_cards=board_size(GAMES[closed.data["game"]]),
        needs_pot=entering.known_pot(closed.data, money) is None,
    )
