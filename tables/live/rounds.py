"""Entering the same action for several seats in turn, such as a round that is checked through."""

from itertools import takewhile
from typing import NamedTuple

from audit.policy.permissions import Permission, require

from ..gameplay import actions, clocks
from ..problems import ILLEGAL_ACTION
from ..rules import engine
from ..rules.cards import UNKNOWN
from ..rules.state import Hand
from ..rules.visibility import blindfolded
from ..state.table_state import Phase, TableState

ROUND_ACTIONS = ("check", "call", "fold", "stand_pat", "pass", "set", "in", "out")


class RoundOffer(NamedTuple):
    """An action that can be entered for several seats at once."""

    action: str
    seats: list[int]  # Those that take it, in order, if the round is not stopped at a seat.
    stops: list[int]  # The seats at whose turn the round can be stopped.


def round_offers(state: TableState) -> list[RoundOffer]:
    """List the actions that could now be entered for several seats. No hidden card has a say."""
    if state.in_play is None or state.phase != Phase.PLAYING:
        return []
    hand = blindfolded(state.in_play.hand)
    order = _yet_to_act(hand)
    if len(order) < 2:
        return []
    seats = hand.terms.seats
    offered = [offer.action for offer in engine.offers(hand, order[0])]
    in_turn = hand.current.label in ("betting", "decision", "draw")
    stops = [seats[index] for index in order[1:]] if in_turn else []
    return [
        RoundOffer(action, [seats[index] for index in _takers(hand, order, action)], stops)
        for action in ROUND_ACTIONS
        if action in offered
    ]


def _yet_to_act(hand: Hand) -> list[int]:
    """List the players who have a turn to come in this step, in order.

    The list ends before one who has acted out of turn, as that action may change the price.
    """
    awaited = [who for who in engine.waiting(hand) if who in hand.queue]
    if not awaited:
        return []
    order = list(hand.queue[hand.queue.index(awaited[0]) :])
    if hand.current.label == "betting":
        order = [index for index in order if not hand.players[index].all_in]
    return list(takewhile(lambda index: hand.players[index].early is None, order))


def _takers(hand: Hand, order: list[int], action: str) -> list[int]:
    """List who takes an action that goes all the way round. Nobody folds who owes nothing."""
    if action != "fold":
        return order
    return list(takewhile(lambda index: hand.players[index].bet < hand.round.price, order))


def enter_round(state: TableState, turn_id: str, action: str, until: int | None = None) -> None:
    """Enter an action for each seat in turn, to the end of the round or up to seat ``until``.

    Each is logged as the ordinary move that it is.
    """
    require(state.actor, Permission.DEAL)
    state.require_dealer("Entering a round")
    clocks.find_turn(state, turn_id)
    seats = _seats_to_enter(state, action, until)
    in_play = state.hand_in_play(state.table.hand or 0)
    step = in_play.hand.step
    for seat in seats:
        if in_play.hand.result or in_play.hand.step != step:
            break  # The last seat has won the pot, or has nobody left to bet against.
        clocks.open_turns(state)
        if turn := next((turn for turn in state.turns if turn.seat == seat), None):
            index = in_play.hand.terms.seats.index(seat)
            actions.act(state, _action_of(in_play.hand, index, turn.id, action))


def _seats_to_enter(state: TableState, action: str, until: int | None) -> list[int]:
    """List the seats that a round is entered for, or refuse one that is not on offer."""
    offer = next((offer for offer in round_offers(state) if offer.action == action), None)
    if offer is None or not (until or offer.seats):
        raise ILLEGAL_ACTION("That cannot be entered for several seats now. Enter each by itself.")
    if until is None:
        return offer.seats
    if until not in offer.stops:
        raise ILLEGAL_ACTION(f"Seat {until} has no later turn in this round.")
    first = next(turn.seat for turn in state.turns if turn.seat and turn.seat not in offer.stops)
    return [first, *offer.stops[: offer.stops.index(until)]]


def _action_of(hand: Hand, index: int, turn_id: str, action: str) -> actions.Action:
    """Return one player's part in a round. A call that costs nothing is a check."""
    offers = {offer.action: offer for offer in engine.offers(blindfolded(hand), index)}
    if action == "call" and "check" in offers:
        return actions.Action(turn_id, "check")
    count = offers[action].cards if action in offers else None
    return actions.Action(turn_id, action, cards=UNKNOWN * count if count else None)
