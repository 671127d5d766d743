"""Funds and promotions as anybody may know them: the pools, the present high hand and the rules."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated

from audit.db import clock
from audit.presenters.answers import Answer, shared_type

from ..models import Pool, PoolHit, Table
from ..promotions import accounts, funds, high_hands, periods, wording
from ..rules.promotions.shares import on_offer
from ..rules.promotions.terms import FundTerms, HighHand, Promotion
from ..rules.ranking import describe

PromotionKind = Annotated[str, shared_type("PromotionKind")]


class LeaderView(Answer):
    """A hand that is the best of its period so far. It was shown at its table."""

    hand_name: str
    cards: list[str]
    table_name: str
    seats: list[int]


class PromotionView(Answer):
    """A bad beat or a high hand that is running. Shares are in hundredths of a percent."""

    id: int
    """That of its pool too."""
    name: str
    kind: PromotionKind
    in_pool: int
    on_offer: int
    """What a hit would be paid now, in all."""
    rules: list[str]
    """Every rule, a sentence to each. The first says what wins."""
    share: int
    least_hand: str
    both_hole_cards: bool
    least_pot: int
    least_players: int
    loser_share: int | None = None
    winner_share: int | None = None
    table_share: int | None = None
    reseed: int | None = None
    prize: int | None = None
    period_minutes: int | None = None
    period_end: datetime | None = None
    """Of a high hand's present period."""
    leaders: list[LeaderView] = []
    """The present high hand, with any that tie."""


class PoolView(Answer):
    """A pool that no promotion pays from: a reserve, or that of a promotion which has ended."""

    id: int
    name: str
    in_pool: int


class FundView(Answer):
    """A promotional drop, its tables, and the pools that it feeds."""

    id: int
    name: str
    drop: int
    least_pot: int
    least_players: int
    tables: list[int]
    table_names: list[str]
    rule: str
    """The drop and its shares, in words."""
    promotions: list[PromotionView]
    reserve: PoolView
    ended: list[PoolView]
    """Those that still hold money."""


def fund_views() -> list[FundView]:
    return [fund_view(terms) for terms in funds.all_present_terms()]


def fund_view(terms: FundTerms) -> FundView:
    """Show a fund under some terms, with what its pools hold now."""
    names = dict(Pool.objects.filter(fund=terms.fund).order_by("pk").values_list("pk", "name"))
    held = accounts.balances(names)
    idle = {
        pool: PoolView(id=pool, name=name, in_pool=held[pool])
        for pool, name in names.items()
        if not terms.promotion(pool)
    }
    tables = Table.objects.filter(pk__in=terms.tables).order_by("name")
    table_names = list(tables.values_list("name", flat=True))
    promotions = [_promotion_view(each, held, terms.reserve) for each in terms.promotions]
    for promotion in promotions:
        promotion.rules.append(wording.where_played(terms, table_names))
    return FundView(
        id=terms.fund,
        name=terms.name,
        drop=terms.drop,
        least_pot=terms.least_pot,
        least_players=terms.least_players,
        tables=list(terms.tables),
        table_names=table_names,
        rule=wording.drop_rule(terms),
        promotions=promotions,
        reserve=idle.pop(terms.reserve),
        ended=[pool for pool in idle.values() if pool.in_pool],
    )


def _promotion_view(promotion: Promotion, held: Mapping[int, int], reserve: int) -> PromotionView:
    terms = promotion.as_data()
    view = PromotionView(
        id=terms.pop("pool"),
        in_pool=held[promotion.pool],
        on_offer=on_offer(promotion, held[promotion.pool], held[reserve]),
        rules=wording.rules_of(promotion),
        **terms,
    )
    if isinstance(promotion, HighHand):
        view.period_end = periods.end_of_period(clock.estimate(), promotion.period_minutes)
        view.leaders = [_leader(hit) for hit in high_hands.leaders(view.id, view.period_end)]
    return view


def _leader(hit: PoolHit) -> LeaderView:
    return LeaderView(
        hand_name=describe(tuple(hit.strength)),
        cards=hit.cards,
        table_name=Table.objects.values_list("name", flat=True).get(pk=hit.table),
        seats=[each["seat"] for each in hit.seats],
    )
