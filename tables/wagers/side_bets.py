"""The progressive side bet at a table: taking it, and paying it."""

from dataclasses import asdict

from audit.actors import Actor
from audit.log.kinds import EntryKind
from audit.problems import INVALID
from payouts import jackpots
from payouts.books import Kind
from payouts.cash import tax_forms
from payouts.models import Jackpot, PostingKind

from ..rules import progressive
from ..rules.progressive import Hit
from ..state.hand_in_play import HandInPlay
from ..state.table_state import TableState


def jackpot_of(state: TableState) -> Jackpot | None:
    """Return the table's jackpot, if it has one."""
    return state.table.jackpot if state.table.jackpot_id else None


def stake(state: TableState) -> int:
    """Return the price of the side bet, or refuse at a table that has none."""
    if jackpot := jackpot_of(state):
        return jackpot.stake
    raise INVALID("This table has no side bet.")


def foreseen(state: TableState, in_play: HandInPlay, meter: int) -> list[Hit]:
    """Return what paying the hand now would give, from the cards that are face up."""
    classes = _paying_hands(in_play)
    jackpot = jackpot_of(state)
    if not (classes and jackpot):
        return []
    hand = in_play.hand
    fed, _ = _contribution(state, jackpot, in_play)
    shown = {
        seat: hand_class
        for seat, hand_class in classes.items()
        if hand.players[hand.terms.seats.index(seat)].tabled
    }
    return progressive.hits(shown, meter + fed, _fixed_prizes(jackpot), in_play.hand.terms.chip)


def is_held(jackpot: Jackpot, hit: Hit) -> bool:
    """Return whether a prize waits for a supervisor. All do, until the jackpot is signed for."""
    return hit.amount > (jackpot.approval_above if jackpots.is_signed(jackpot.pk) else 0)


def settle(state: TableState, in_play: HandInPlay, actor: Actor) -> None:
    """Take a hand's side bets, feed the meter, and pay any hits.

    Call it for a hand that stands. A void hand's stakes were never taken.
    """
    jackpot = jackpot_of(state) if in_play.side_bets else None
    if jackpot is None:
        return
    classes = _paying_hands(in_play)
    from_meter = any(hand_class in progressive.FROM_THE_METER for hand_class in classes.values())
    if from_meter:
        jackpot = jackpots.find_jackpot(jackpot.pk, lock=True)
    fed, state.table.jackpot_fraction = _contribution(state, jackpot, in_play)
    legs = {state.seats[seat].account_id: -amount for seat, amount in in_play.side_bets.items()}
    legs[state.account(Kind.HOUSE)] = sum(in_play.side_bets.values()) - fed
    legs[jackpots.feed_account(jackpot.pk, state.table.pk)] = fed
    state.post(PostingKind.SIDE_BETS, legs, hand=in_play.number, actor=actor)
    if classes:
        meter = jackpots.meter(jackpot.pk) if from_meter else 0
        _pay_hits(state, in_play, jackpot, classes, meter, actor)


def _pay_hits(
    state: TableState,
    in_play: HandInPlay,
    jackpot: Jackpot,
    classes: dict[int, str],
    meter: int,
    actor: Actor,
) -> None:
    """Pay each hit, or hold a large one for approval, and reseed the meter after a royal flush."""
    hits = progressive.hits(classes, meter, _fixed_prizes(jackpot), in_play.hand.terms.chip)
    data = {"jackpot": jackpot.pk, "meter": meter, "hits": [asdict(hit) for hit in hits]}
    state.journal.write(EntryKind.JACKPOT_HIT, data, hand=in_play.number, actor=actor)
    house = state.account(Kind.HOUSE)
    meter_account = jackpots.meter_account(jackpot.pk)
    for hit in hits:
        seat = state.seats[hit.seat]
        payee = seat.account_id
        if is_held(jackpot, hit):
            where = {"hand": in_play.number, "table": state.table.pk, "player": seat.player_id}
            payee = jackpots.hold(state.journal, jackpot, **where, **asdict(hit))
        source = house if hit.hand_class in progressive.FIXED else meter_account
        state.post(
            PostingKind.JACKPOT,
            {source: -hit.amount, payee: hit.amount},
            hand=in_play.number,
            actor=actor,
        )
        tax_forms.flag_if_due(
            state.journal,
            in_play.number,
            hit.seat,
            seat.player_id,
            wager=in_play.side_bets[hit.seat],
            prize=hit.amount,
        )
    if progressive.ROYAL in classes.values():
        legs = {house: -jackpot.seed, meter_account: jackpot.seed}
        state.post(PostingKind.SEED, legs, hand=in_play.number, actor=actor)


def _paying_hands(in_play: HandInPlay) -> dict[int, str]:
    """Return the class of each side bettor's hand that wins a prize, by seat."""
    if not in_play.side_bets:
        return {}
    return progressive.paying_hands(in_play.hand, set(in_play.side_bets))


def _contribution(state: TableState, jackpot: Jackpot, in_play: HandInPlay) -> tuple[int, int]:
    """Return what the side bets feed to the meter, and the fraction of a chip left over."""
    staked = sum(in_play.side_bets.values())
    return progressive.contribution(staked, jackpot.share, state.table.jackpot_fraction)


def _fixed_prizes(jackpot: Jackpot) -> dict[str, int]:
    return {name: getattr(jackpot, name) for name in progressive.FIXED}
