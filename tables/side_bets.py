"""The progressive side bet at a table: taking it, and paying it."""

from dataclasses import asdict

from audit.actors import Actor
from audit.problems import INVALID
from payouts import jackpots
from payouts.books import Kind
from payouts.models import Jackpot

from .desk import Desk
from .play import Play
from .rules import progressive
from .rules.progressive import Hit

HIT = "jackpot.hit"


def jackpot_of(desk: Desk) -> Jackpot | None:
    return desk.table.jackpot if desk.table.jackpot_id else None


def stake(desk: Desk) -> int:
    if jackpot := jackpot_of(desk):
        return jackpot.stake
    raise INVALID("This table has no side bet.")


def foreseen(desk: Desk, play: Play, meter: int) -> list[Hit]:
    """What paying the hand now would give, from the cards that are face up."""
    classes, jackpot = _paying(play), jackpot_of(desk)
    if not (classes and jackpot):
        return []
    hand, (fed, _) = play.hand, _contribution(desk, jackpot, play)
    shown = {
        s: name for s, name in classes.items() if hand.players[hand.terms.seats.index(s)].tabled
    }
    return progressive.hits(shown, meter + fed, _prizes(jackpot))


def settle(desk: Desk, play: Play, actor: Actor) -> None:
    """Call it for a hand that stands. A void hand's stakes were never taken."""
    if not (play.side_bets and (jackpot := jackpot_of(desk))):
        return
    classes = _paying(play)
    if from_meter := bool({*classes.values()} & {*progressive.FROM_THE_METER}):
        jackpot = jackpots.find_jackpot(jackpot.pk, lock=True)
    fed, desk.table.jackpot_fraction = _contribution(desk, jackpot, play)
    legs = {desk.seats[seat].account_id: -amount for seat, amount in play.side_bets.items()}
    legs[desk.account(Kind.HOUSE)] = sum(play.side_bets.values()) - fed
    legs[jackpots.feed_account(jackpot.pk, desk.table.pk)] = fed
    desk.post("side_bets", legs, hand=play.number, actor=actor)
    if classes:
        _pay(desk, play, jackpot, classes, jackpots.meter(jackpot.pk) if from_meter else 0, actor)


def _pay(
    desk: Desk, play: Play, jackpot: Jackpot, classes: dict[int, str], meter: int, actor: Actor
) -> None:
    hits = progressive.hits(classes, meter, _prizes(jackpot))
    data = {"jackpot": jackpot.pk, "meter": meter, "hits": [asdict(hit) for hit in hits]}
    desk.journal.write(HIT, data, hand=play.number, actor=actor)
    house, meter_account = desk.account(Kind.HOUSE), jackpots.meter_account(jackpot.pk)
    for hit in hits:
        seat, to = desk.seats[hit.seat], desk.seats[hit.seat].account_id
        if hit.amount > jackpot.approval_above:
            where = {"hand": play.number, "table": desk.table.pk, "player": seat.player_id}
            to = jackpots.hold(desk.journal, jackpot, **where, **asdict(hit))
        source = house if hit.hand_class in progressive.FIXED else meter_account
        desk.post("jackpot", {source: -hit.amount, to: hit.amount}, hand=play.number, actor=actor)
    if progressive.ROYAL in classes.values():
        legs = {house: -jackpot.seed, meter_account: jackpot.seed}
        desk.post("seed", legs, hand=play.number, actor=actor)


def _paying(play: Play) -> dict[int, str]:
    return progressive.paying_hands(play.hand, set(play.side_bets)) if play.side_bets else {}


def _contribution(desk: Desk, jackpot: Jackpot, play: Play) -> tuple[int, int]:
    staked = sum(play.side_bets.values())
    return progressive.contribution(staked, jackpot.share, desk.table.jackpot_fraction)


def _prizes(jackpot: Jackpot) -> dict[str, int]:
    return {name: getattr(jackpot, name) for name in progressive.FIXED}
