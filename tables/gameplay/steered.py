"""What a tournament's table does that a cash game does not. Elsewhere all of this does nothing."""

import secrets
from dataclasses import replace

from audit.actors import SYSTEM
from audit.log.journal import timestamp
from audit.log.kinds import EntryKind
from payouts import protection
from payouts.books import Kind
from payouts.models import PostingKind

from ..models import Seat
from ..rules import engine
from ..rules.moves import Move, Verb
from ..rules.state import Result
from ..rules.terms import Terms
from ..rules.tournaments import colouring_up, levels
from ..rules.tournaments.knockouts import knockouts
from ..state.hand_in_play import HandInPlay
from ..state.steering import Hold, Steering
from ..state.table_state import Phase, TableState
from . import moving


def hold_on(state: TableState) -> Hold:
    """Return why the table may deal no further hand yet. With no reason, that is false."""
    steering = state.steering
    if steering is None:
        return Hold.NONE
    if steering.hold:
        return Hold(steering.hold)
    if steering.has_played_its_round:
        return Hold.HAND_FOR_HAND
    return Hold.KNOCKOUT if any(seat.knockout for seat in state.seats.values()) else Hold.NONE


def take_level(state: TableState) -> None:
    """Between hands, go to the stakes of the tournament's level, and retire any chip."""
    steering = state.steering
    table = state.table
    if steering is None or (table.stakes, table.house) == (steering.stakes, steering.house):
        return
    old_chip = state.chip
    table.stakes = steering.stakes
    table.house = steering.house
    table.games = [{"game": table.game, "stakes": table.stakes, "house": table.house}]
    data = {"level": steering.level, "stakes": table.stakes, "chip": state.chip}
    state.journal.write(EntryKind.TABLE_LEVEL, data, actor=SYSTEM)
    if state.chip > old_chip and state.keeps_stacks:
        _colour_up(state, steering)


def _colour_up(state: TableState, steering: Steering) -> None:
    before = {number: seat.account.balance for number, seat in state.seats.items()}
    if steering.races:
        after = colouring_up.raced(before, state.chip, secrets.randbelow)
    else:
        after = colouring_up.rounded_up(before, state.chip)
    legs = {state.seats[number].account_id: after[number] - before[number] for number in after}
    legs[state.account(Kind.VARIANCE)] = -sum(legs.values())
    state.post(PostingKind.CHIP_RACE, legs, actor=SYSTEM, chip=state.chip)


def terms_of_hand(state: TableState, terms: Terms) -> Terms:
    return levels.for_short_stacks(terms) if state.table.tournament else terms


def is_absent(seat: Seat) -> bool:
    """Say whether a seat posts and is folded: it sits out, or its player may not play any more."""
    return seat.sitting_out or (seat.player is not None and protection.is_shut_out(seat.player))


def act_for_the_absent(state: TableState, in_play: HandInPlay) -> bool:
    """At an electronic table, fold one absent seat that is awaited. Say whether there was any."""
    if not state.table.tournament or state.phase != Phase.PLAYING:
        return False
    hand = in_play.hand
    for who in engine.waiting(hand):
        if who >= 0 and is_absent(state.seats[hand.terms.seats[who]]):
            may_fold = any(offer.action == "fold" for offer in engine.offers(hand, who))
            moving.make_move(
                state, in_play, Move(Verb.FOLD if may_fold else Verb.TIMEOUT, who), SYSTEM
            )
            return True
    return False


def after_hand(state: TableState, in_play: HandInPlay, result: Result) -> None:
    """Once a hand is paid, count it as this round's, and note who has lost their last chip."""
    steering = state.steering
    if steering is None:
        return
    state.steering = replace(steering, played=steering.round)
    for seat in state.seats.values():  # Everybody is dealt in, so nobody misses a blind.
        seat.owes_small_blind = seat.owes_big_blind = False
    for lost in knockouts(in_play.hand, result):
        seat = state.seats[lost.seat]
        if seat.account.balance:  # A rebuy was made during the hand.
            continue
        by = [[state.seats[number].account_id, won] for number, won in sorted(lost.by.items())]
        seat.knockout = {
            "hand": in_play.number,
            "stack": lost.stack,
            "by": by,
            "at": timestamp(state.now),
        }
        data = {"seat": seat.number, "account": seat.account_id, "stack": lost.stack, "by": by}
        state.journal.write(EntryKind.SEAT_KNOCKED_OUT, data, hand=in_play.number, actor=SYSTEM)
