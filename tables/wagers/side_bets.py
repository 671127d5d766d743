"""The progressive side bet at a table: taking it, and paying it."""

from dataclasses import asdict

from audit.actors import Actor
from audit.log.kinds import EntryKind
from audit.problems import INVALID
from payouts import jackpots
from payouts.books import Kind
from payouts.models import Jackpot, PostingKind

from ..rules import progressive
from ..rules.progressive import Hit
from ..state.hand_in_play import HandInPlay
from ..state.table_state import TableState


def jackpot_of(state: TableState) -> Jackpot | None:
    return state.table.jackpot if state.table.jackpot_id else None


def stake(state: TableState) -> int:
    if jackpot := jackpot_of(state):
        return jackpot.stake
    raise INVALID("This table has no side bet.")


def foreseen(state: TableState, in_play: HandInPlay, meter: int) -> list[Hit]:
    """What paying the hand now would give, from the cards that are face up."""
    classes, jackpot = _paying(in_play), jackpot_of(state)
    if not (classes and jackpot):
        return []
    hand, (fed, _) = in_play.hand, _contribution(state, jackpot, in_play)
    shown = {
        s: name for s, name in classes.items() if hand.players[hand.terms.seats.index(s)].tabled
    }
    return progressive.hits(shown, meter + fed, _prizes(jackpot))


def settle(state: TableState, in_play: HandInPlay, actor: Actor) -> None:
    """Call it for a hand that stands. A void hand's stakes were never taken."""
    if not (in_play.side_bets and (jackpot := jackpot_of(state))):
        return
    classes = _paying(in_play)
    if from_meter := bool({*classes.values()} & {*progressive.FROM_THE_METER}):
        jackpot = jackpots.find_jackpot(jackpot.pk, lock=True)
    fed, state.table.jackpot_fraction = _contribution(state, jackpot, in_play)
    legs = {state.seats[seat].account_id: -amount for seat, amount in in_play.side_bets.items()}
    legs[state.account(Kind.HOUSE)] = sum(in_play.side_bets.values()) - fed
    legs[jackpots.feed_account(jackpot.pk, state.table.pk)] = fed
    state.post(PostingKind.SIDE_BETS, legs, hand=in_play.number, actor=actor)
    if classes:
        _pay(
            state, in_play, jackpot, classes, jackpots.meter(jackpot.pk) if from_meter else 0, actor
        )


def _pay(
    state: TableState,
    in_play: HandInPlay,
    jackpot: Jackpot,
    classes: dict[int, str],
    meter: int,
    actor: Actor,
) -> None:
    hits = progressive.hits(classes, meter, _prizes(jackpot))
    data = {"jackpot": jackpot.pk, "meter": meter, "hits": [asdict(hit) for hit in hits]}
    state.journal.write(EntryKind.JACKPOT_HIT, data, hand=in_play.number, actor=actor)
    house, meter_account = state.account(Kind.HOUSE), jackpots.meter_account(jackpot.pk)
    for hit in hits:
        seat, to = state.seats[hit.seat], state.seats[hit.seat].account_id
        if hit.amount > jackpot.approval_above:
            where = {"hand": in_play.number, "table": state.table.pk, "player": seat.player_id}
            to = jackpots.hold(state.journal, jackpot, **where, **asdict(hit))
        source = house if hit.hand_class in progressive.FIXED else meter_account
        state.post(
            PostingKind.JACKPOT,
            {source: -hit.amount, to: hit.amount},
            hand=in_play.number,
            actor=actor,
        )
    if progressive.ROYAL in classes.values():
        legs = {house: -jackpot.seed, meter_account: jackpot.seed}
        state.post(PostingKind.SEED, legs, hand=in_play.number, actor=actor)


def _paying(in_play: HandInPlay) -> dict[int, str]:
    return (
        progressive.paying_hands(in_play.hand, set(in_play.side_bets)) if in_play.side_bets else {}
    )


def _contribution(state: TableState, jackpot: Jackpot, in_play: HandInPlay) -> tuple[int, int]:
    staked = sum(in_play.side_bets.values())
    return progressive.contribution(staked, jackpot.share, state.table.jackpot_fraction)


def _prizes(jackpot: Jackpot) -> dict[str, int]:
    return {name: getattr(jackpot, name) for name in progressive.FIXED}
