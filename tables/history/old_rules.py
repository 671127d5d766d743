"""Finding the hands of an earlier version of the rules that today's would pay otherwise."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from payouts.currency import show

from ..gameplay.hand_log import FinishedHand, nets
from ..rules import RULES_VERSION, engine
from ..rules.errors import Illegal
from ..rules.moves import Move, Verb
from ..rules.state import Hand


class SeatDifference(NamedTuple):
    """What a seat won or lost, and what it would have under today's rules."""

    seat: int
    paid: int
    due: int


def paid_otherwise(finished: FinishedHand) -> list[SeatDifference]:
    """List the seats whose result today's rules would change.

    A hand that they would have played differently, so that its moves no longer fit, has none.
    """
    if finished.started.data["rules"] >= RULES_VERSION:
        return []
    try:
        hand = _under_todays_rules(finished)
    except Illegal:
        return []
    if hand.result is None:
        return []
    paid = {seat["seat"]: seat["net"] for seat in finished.closed.data["seats"]}
    due = sorted(nets(hand, hand.result).items())
    return [SeatDifference(seat, paid[seat], net) for seat, net in due if net != paid[seat]]


def still_to_put_right(
    differences: list[SeatDifference], amended: Mapping[int, int]
) -> list[SeatDifference]:
    """Return what is left of the differences, once each seat has gained what is in ``amended``.

    The house may let an overpayment go, so none is left once every seat that was short is paid.
    """
    now = [each._replace(paid=each.paid + amended.get(each.seat, 0)) for each in differences]
    short = {each.seat for each in differences if each.paid < each.due}
    if short:
        is_right = all(each.paid >= each.due for each in now if each.seat in short)
    else:
        is_right = all(each.paid <= each.due for each in now)
    return [] if is_right else [each for each in now if each.paid != each.due]


def in_words(finished: FinishedHand, differences: list[SeatDifference]) -> str:
    """Say in a sentence what each seat would have had."""
    seats = ", and ".join(
        f"seat {seat} {show(abs(due - paid))} {'more' if due > paid else 'less'}"
        for seat, paid, due in differences
    )
    return (
        f"Hand {finished.closed.hand} was dealt and paid under version "
        f"{finished.started.data['rules']} of the rules. Version {RULES_VERSION} would pay {seats}."
    )


def _under_todays_rules(finished: FinishedHand) -> Hand:
    moves = finished.moves
    if finished.closed.data["secret"]:
        # At an electronic table it was the service that mucked, judging by the rules it then had.
        moves = [Move(Verb.SHOW, move.player) if move.verb == Verb.MUCK else move for move in moves]
    return engine.run(replace(finished.terms, rules=RULES_VERSION, old_lines=True), moves)
