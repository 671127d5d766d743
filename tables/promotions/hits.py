"""Recording a hit, and finding one in a hand whose cards were recorded."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from audit.actors import Actor
from audit.db.lookups import find
from audit.log.journal import Journal, timestamp
from audit.log.kinds import EntryKind

from ..models import PoolHit
from ..rules.promotions.qualifying import Missed, Qualified, judge
from ..rules.promotions.showdown import Showing, showing_of
from ..rules.promotions.terms import FundTerms, HighHand
from ..rules.state import Hand
from ..state.hand_in_play import HandInPlay
from ..state.table_state import TableState
from . import claims, funds, periods, wording


class Occasion(NamedTuple):
    """The hand in which a hit was made."""

    hand: int
    table: int
    dealer: int | None
    at: datetime
    version: int
    drop: int
    players: Mapping[int, int | None]  # By seat.


def find_hit(number: int) -> PoolHit:
    return find(PoolHit.objects.select_related("pool", "claim"), number, "hit")


def verdicts(terms: FundTerms, showing: Showing | None) -> list[Qualified | Missed]:
    """Return a showdown's hits and near misses, under each of a fund's promotions."""
    judged = [judge(each, showing) for each in terms.promotions] if showing else []
    return [each for each in judged if isinstance(each, Qualified) or (each and each.is_near)]


def foreseen(hand: Hand) -> list[Qualified | Missed]:
    """Return the hits and near misses of a hand that has ended, from the cards that are face up."""
    drop = hand.terms.promotional_drop
    showing = showing_of(hand) if drop else None
    return verdicts(funds.terms_of(drop.version), showing) if drop and showing else []


def note_hits(state: TableState, in_play: HandInPlay, actor: Actor) -> None:
    """Record the hits and near misses of a hand that has just been paid, and claim a bad beat."""
    hand = in_play.hand
    drop = hand.terms.promotional_drop
    showing = showing_of(hand) if drop else None
    if not (drop and drop.version and showing and hand.result):
        return
    occasion = Occasion(
        hand=in_play.number,
        table=state.table.pk,
        dealer=state.table.dealer_id,
        at=state.now,
        version=drop.version,
        drop=hand.result.promotional_drop,
        players={seat: state.seats[seat].player_id for seat in showing.seats},
    )
    terms = funds.terms_of(drop.version)
    with state.acting_as(actor):
        for verdict in verdicts(terms, showing):
            state.table.promotion_hand = in_play.number
            if isinstance(verdict, Missed):
                _log_miss(state.journal, in_play.number, verdict)
                continue
            hit = record(state.journal, occasion, showing, verdict, PoolHit.Status.STANDING)
            if hit.period_end is None:
                funds.lock([terms.fund])
                claims.make_claim(state.journal, [hit])


def _log_miss(journal: Journal, hand: int, missed: Missed) -> None:
    data = {
        "pool": missed.promotion.pool,
        "seat": missed.seat,
        "flaws": [str(flaw) for flaw in missed.flaws],
        "says": wording.why_not(missed),
    }
    journal.write(EntryKind.PROMOTION_MISSED, data, hand=hand)


def facts_of(
    showing: Showing, qualified: Qualified, players: Mapping[int, int | None]
) -> dict[str, Any]:
    """Return what a hit's row and its entry say of the cards, and of who shares."""
    return {
        "pot": showing.pot,
        "board": list(showing.board),
        "shown": [{"seat": each.seat, "cards": list(each.cards)} for each in showing.shown],
        "strength": [int(number) for number in qualified.hand.value],
        "cards": list(qualified.hand.cards),
        "seats": [
            {"seat": seat, "player": players[seat], "part": str(part)}
            for seat, part in sorted(qualified.parts.items())
        ],
    }


def record(
    journal: Journal,
    occasion: Occasion,
    showing: Showing,
    qualified: Qualified,
    status: PoolHit.Status,
    request: int | None = None,
) -> PoolHit:
    """Store and log a hit. ``request`` is for the floor to confirm one that the dealer entered."""
    promotion = qualified.promotion
    period_end = None
    if isinstance(promotion, HighHand):
        period_end = periods.end_of_period(occasion.at, promotion.period_minutes)
    facts = facts_of(showing, qualified, occasion.players) | {"request": request}
    hit = PoolHit.objects.create(
        pool_id=promotion.pool,
        version_id=occasion.version,
        hand=occasion.hand,
        table=occasion.table,
        dealer=occasion.dealer,
        at=occasion.at,
        drop=occasion.drop,
        period_end=period_end,
        status=status,
        **facts,
    )
    data = facts | {
        "hit": hit.pk,
        "pool": promotion.pool,
        "version": occasion.version,
        "at": timestamp(occasion.at),
        "until": timestamp(period_end) if period_end else None,
    }
    journal.write(EntryKind.PROMOTION_HIT, data, hand=occasion.hand)
    return hit
