"""The pay list: the chips that a live dealer moves to or from each seat when a hand ends."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from audit.presenters.answers import Answer

from ..rules.state import Hand, Result
from ..rules.steps.banked import settled_wagers, side_stakes
from .side_bet_view import HitView

Outcome = Literal[
    "pot",
    "bank",
    "points",
    "chop",
    "void",
    "all_passed",
    "made_a_jack",
    "nobody_opened",
    "nobody_in",
    "false_openers",
]
PartKind = Literal["pot", "returned", "wager", "side_bet", "prize", "points", "match", "time"]

_MOST_POTS_NAMED = 3  # For one seat. Beyond it, its side pots are one part.
_HEADINGS: dict[Outcome, str] = {
    "pot": "Push the pot",
    "bank": "Take and pay",
    "points": "Settle the points",
    "chop": "Give back the blinds",
    "void": "Void hand: give back the chips",
    "all_passed": "All passed: give back the blinds",
    "made_a_jack": "Made a jack: give back the chips",
    "nobody_opened": "Nobody opened: leave the pot",
    "nobody_in": "Nobody is in: leave the pot",
    "false_openers": "False openers: leave the pot",
}
# The events that end a hand with everybody's chips going back.
_UNPLAYED: dict[str, Outcome] = {
    "chop": "chop",
    "all_passed": "all_passed",
    "make_jack": "made_a_jack",
}


class PayPart(Answer):
    """One reason for chips to go to a seat, or to come from it."""

    kind: PartKind
    label: str
    """Such as `Side pot 1` or `Ante`."""
    amount: int
    """Negative if the seat pays it."""


class SeatPay(Answer):
    """What the dealer does at one seat."""

    seat: int
    order: Literal["push", "pay", "return", "take", "none"]
    total: int
    """The sum of `parts`: what goes to the seat or, if negative, is taken from it."""
    parts: list[PayPart]
    staked: int
    """The seat's chips that are in the middle already. `total` less this is posted to its stack.

    Against the bank it is 0 unless the hand is void, as the wagers are taken or paid in `total`.
    """
    uncalled: int
    """A bet that nobody called. It goes back by itself, and is in neither `total` nor `staked`."""
    held_prize: int
    """A jackpot prize that waits for a supervisor. It is not in `total`: do not pay it."""


class PayList(Answer):
    """All the chips that move at the end of a hand at a live table."""

    hand: int
    outcome: Outcome
    heading: str
    """What happened, and what to do."""
    advice: list[str]
    seats: list[SeatPay]
    """In the order of their numbers."""
    rake: int
    """To the drop box, from the pot."""
    time: int
    """To the drop box: the seats' time charges."""
    carry: int
    """What stays in the middle for the next deal."""
    posted: bool = False
    """A supervisor's void is in the books already, so no payment has to be confirmed."""
    promotional_drop: int = 0
    """From the pot, for the promotions."""


class Extras(NamedTuple):
    """The money of a hand that the engine does not know of, by seat."""

    side_bets: Mapping[int, int]
    hits: Sequence[HitView]
    time_charges: Mapping[int, int]


def pay_list(number: int, hand: Hand, result: Result, extras: Extras) -> PayList:
    """Work out the pay list of a hand that has ended."""
    outcome = _outcome(hand, result)
    seats = [_seat_pay(hand, result, outcome, index, extras) for index in range(len(hand.players))]
    heading = _HEADINGS[outcome]
    if outcome == "false_openers" and result.pots:
        heading = "False openers: push the pot"
    return PayList(
        hand=number,
        outcome=outcome,
        heading=heading,
        advice=list(_advice(hand, result, outcome)),
        seats=sorted(seats, key=lambda pay: pay.seat),
        rake=result.rake,
        promotional_drop=result.promotional_drop,
        time=0 if outcome == "void" else sum(extras.time_charges.values()),
        carry=result.carry,
    )


def _outcome(hand: Hand, result: Result) -> Outcome:
    kinds = {event.kind for event in hand.events}
    if result.status == "void":
        return "void"
    if hand.game.banked:
        return "bank"
    if "false_openers" in kinds:
        return "false_openers"
    if "carry" in kinds:
        return "nobody_opened" if hand.live else "nobody_in"
    for kind, outcome in _UNPLAYED.items():
        if kind in kinds:
            return outcome
    return "points" if hand.game.has_option("point") else "pot"


def _advice(hand: Hand, result: Result, outcome: Outcome) -> Iterator[str]:
    """Say what the amounts alone do not."""
    if outcome == "false_openers" and hand.opening:
        seat = hand.terms.seats[hand.opening.player]
        yield f"Seat {seat} cannot show openers. That hand is dead, and its bets stay in the pot."
    if _played_on_after_uncalled_bet(hand):
        yield "If the uncalled bet has gone back already, do not give it again."
    if result.next == "jackpot":
        yield "The next deal is a jack pot."


def _played_on_after_uncalled_bet(hand: Hand) -> bool:
    """Return whether cards were dealt or shown after a bet was due to go back."""
    kinds = [event.kind for event in hand.events]
    if not any(_uncalled(hand, index) for index in range(len(hand.players))):
        return False
    return not {"deal", "show", "draw"}.isdisjoint(kinds[kinds.index("returned") :])


def _seat_pay(hand: Hand, result: Result, outcome: Outcome, index: int, extras: Extras) -> SeatPay:
    seat = hand.terms.seats[index]
    player = hand.players[index]
    side_bet = extras.side_bets.get(seat, 0)
    staked = player.put_in
    hits = [hit for hit in extras.hits if hit.seat == seat]
    gives_back = outcome == "void" or outcome in _UNPLAYED.values()

    if gives_back:
        parts = _returned_parts(hand, index, result.stacks[index] - player.stack)
        parts.append(_part("returned", "Side bet", side_bet))
        staked += side_bet
    elif outcome == "bank":
        parts = _wager_parts(hand, index)
        parts += [_part("prize", _prize_name(hit), hit.amount) for hit in hits if not hit.held]
        parts.append(_part("side_bet", "Side bet", -side_bet))
        staked = 0
    elif outcome == "points":
        parts = _point_parts(hand, result, index)
    else:
        parts = _pot_parts(result, index)
        won = sum(part.amount for part in parts)
        parts.append(_part("match", "Matches the pot", result.stacks[index] - player.stack - won))
    if outcome != "void":
        parts.append(_part("time", "Time", -extras.time_charges.get(seat, 0)))

    parts = [part for part in parts if part.amount]
    total = sum(part.amount for part in parts)
    return SeatPay(
        seat=seat,
        order=_order(total, parts),
        total=total,
        parts=parts,
        staked=staked,
        uncalled=_uncalled(hand, index),
        held_prize=sum(hit.amount for hit in hits if hit.held),
    )


def _part(kind: PartKind, label: str, amount: int) -> PayPart:
    return PayPart(kind=kind, label=label, amount=amount)


def _order(total: int, parts: list[PayPart]) -> Literal["push", "pay", "return", "take", "none"]:
    """Name what is done with a seat's total."""
    if total <= 0:
        return "take" if total else "none"
    gains = {part.kind for part in parts if part.amount > 0}
    if "pot" in gains:
        return "push"
    return "return" if gains == {"returned"} else "pay"


def _uncalled(hand: Hand, index: int) -> int:
    """Return the part of a player's bets that nobody called, less any that is forfeit."""
    forfeits = (e.amount for e in hand.events if e.kind == "false_openers" and e.player == index)
    return hand.players[index].returned - sum(amount or 0 for amount in forfeits)


def _has_called(hand: Hand, index: int) -> bool:
    return any(event.kind == "call" and event.player == index for event in hand.events)


def _prize_name(hit: HitView) -> str:
    return f"Jackpot, {hit.hand_class.replace('_', ' ')}"


def _pot_parts(result: Result, index: int) -> list[PayPart]:
    """List what a player wins from each pot. Its halves, by board or by high and low, are one."""
    contests = list(dict.fromkeys(pot.players for pot in result.pots))
    won = Counter[int]()
    for pot in result.pots:
        for share in pot.shares:
            if share.player == index:
                won[contests.index(pot.players)] += share.amount
    parts = []
    if 0 in won:
        parts.append(_part("pot", "Main pot" if len(contests) > 1 else "Pot", won.pop(0)))
    if len(parts) + len(won) > _MOST_POTS_NAMED:
        return [*parts, _part("pot", f"{len(won)} side pots", won.total())]
    return parts + [_part("pot", f"Side pot {place}", amount) for place, amount in won.items()]


def _returned_parts(hand: Hand, index: int, amount: int) -> list[PayPart]:
    """List what goes back to a player, with each side bet at fixed odds apart."""
    bank = hand.game.bank
    if bank is None:
        return [_part("returned", "Put in", amount)]
    stakes = side_stakes(hand, index)
    label = f"Ante and {bank.call_word}" if _has_called(hand, index) else "Put in"
    return [
        _part("returned", label, amount - sum(stakes.values())),
        *(_part("returned", bank.words[name], stake) for name, stake in stakes.items()),
    ]


def _wager_parts(hand: Hand, index: int) -> list[PayPart]:
    """List what each of a player's wagers wins from the bank, or loses to it."""
    return [
        _part("side_bet" if each.is_side_bet else "wager", each.label, each.net)
        for each in settled_wagers(hand, index)
    ]


def _point_parts(hand: Hand, result: Result, index: int) -> list[PayPart]:
    """List what a player wins from, or pays to, each of the others."""
    parts = []
    for pot in result.pots:
        if index in pot.players and pot.shares:
            (other,) = (hand.terms.seats[each] for each in pot.players if each != index)
            if pot.shares[0].player == index:
                parts.append(_part("points", f"From seat {other}", pot.amount))
            else:
                parts.append(_part("points", f"To seat {other}", -pot.amount))
    return parts
