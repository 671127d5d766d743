"""Paying a finished hand: its winnings, rake, drop and time charges go to the books here.

The rake itself is worked out by the rules, in ``rules/rake.py``.
"""

from dataclasses import asdict
from datetime import datetime, timedelta

from audit.actors import Actor
from audit.log.kinds import EntryKind
from payouts.books import Kind
from payouts.cash import tax_forms
from payouts.models import PostingKind

from ..models import Seat
from ..promotions import drops, hits
from ..rules import jacks
from ..rules.jacks import Carryover
from ..rules.moves import Move, Verb
from ..rules.state import Result
from ..state.hand_in_play import HandInPlay
from ..state.table_state import TableState
from ..wagers import carried_pots, side_bets
from . import bomb_pots, hand_log, kill_pots, mixed_games, moving, steered


def settle(state: TableState, in_play: HandInPlay, result: Result, actor: Actor) -> None:
    """Post the wagers, once, and close the hand in the log."""
    table = state.table
    nets = hand_log.nets(in_play.hand, result)
    charges = time_charges(state, in_play, result)
    if result.status == "settled" and not state.keeps_stacks:
        _cover_losses(state, in_play, nets, actor)
    legs = {state.seats[number].account_id: net for number, net in nets.items()}
    legs[state.account(Kind.HOUSE)] = result.bank
    legs[state.account(Kind.RAKE)] = result.rake
    legs[state.account(Kind.CARRY)] = result.carry - in_play.hand.terms.carried
    dropped = drops.as_closed(in_play.hand.terms.promotional_drop, result.promotional_drop)
    legs |= drops.legs_of(dropped, table.pk)
    state.post(PostingKind.SETTLEMENT, legs, hand=in_play.number, actor=actor)
    if result.status == "settled":
        side_bets.settle(state, in_play, actor)
        _flag_large_wins(state, in_play, nets)
        _charge_for_time(state, in_play, charges, actor)
    data = hand_log.closing_data(state, in_play, result, charges) | dropped
    state.journal.write(EntryKind.HAND_CLOSED, data, hand=in_play.number, actor=actor)
    hits.note_hits(state, in_play, actor)
    carryover = jacks.after_hand(table.house, Carryover(**table.carryover), in_play.hand, result)
    table.carryover = asdict(carryover)
    bomb_pots.count_hand(state, in_play.hand, result)
    if result.status == "settled":
        kill_pots.note_winner(state, in_play.hand, result)
        carried_pots.carry_on(state, in_play.hand.terms.seats, result.carry)
        mixed_games.count_hand(state, len(in_play.hand.players))
        table.positions = in_play.positions
        table.next_button = None
        for number, owes_small, owes_big in in_play.debts:
            if seat := state.seats.get(number):
                seat.owes_small_blind = owes_small
                seat.owes_big_blind = owes_big
        steered.after_hand(state, in_play, result)
    table.replaces = in_play.number if result.status == "void" else None
    table.last_hand = in_play.number
    table.question = None
    state.in_play = None
    state.turns = []


def void(state: TableState, in_play: HandInPlay) -> None:
    """Make the hand void, unless a ruling has done so, and close it. Every stake goes back."""
    if not in_play.hand.result or in_play.hand.result.status != "void":
        moving.make_move(state, in_play, Move(Verb.VOID))
    if result := in_play.hand.result:
        settle(state, in_play, result, state.actor)


def _cover_losses(
    state: TableState, in_play: HandInPlay, nets: dict[int, int], actor: Actor
) -> None:
    """Post the chips that seats must have brought from a pocket, to pay more than is on record."""
    legs = {}
    for number, net in nets.items():
        seat = state.seats[number]
        owed = in_play.side_bets.get(number, 0) - net
        legs[seat.account_id] = max(0, owed - seat.account.balance)
    legs[state.account(Kind.CHIPS)] = -sum(legs.values())
    state.post(PostingKind.CHIPS_BROUGHT, legs, actor=actor)


def _flag_large_wins(state: TableState, in_play: HandInPlay, nets: dict[int, int]) -> None:
    """Flag any win against the bank that needs a tax form. A pot never does."""
    if not in_play.hand.game.banked:
        return
    for player, (number, net) in zip(in_play.hand.players, nets.items(), strict=True):
        winner = state.seats[number].player_id
        tax_forms.flag_if_due(
            state.journal, in_play.number, number, winner, wager=player.put_in, prize=net
        )


def time_charge(state: TableState, seat: Seat) -> int:
    """Return the time charge that a seat owes for the hand in play.

    It goes by when the hand began, so that what the dealer was shown is what is taken.
    """
    if not (state.in_play and state.table.time_charge):
        return 0
    paid = seat.charged_until and seat.charged_until > datetime.fromisoformat(state.in_play.started)
    return 0 if paid else state.table.time_charge


def time_charges(state: TableState, in_play: HandInPlay, result: Result) -> dict[int, int]:
    """Return the time charges that settling a hand takes, by seat. Call it before any posting.

    A seat pays for a period at the end of its first hand in it, as far as its stack then goes.
    """
    if result.status == "void":
        return {}
    charges = {}
    for number, net in hand_log.nets(in_play.hand, result).items():
        seat = state.seats[number]
        if due := time_charge(state, seat):
            charges[number] = min(due, seat.account.balance + net)
    return charges


def _charge_for_time(
    state: TableState, in_play: HandInPlay, charges: dict[int, int], actor: Actor
) -> None:
    """Take the time charges, and start those seats' next periods."""
    paid_until = state.now + timedelta(minutes=state.table.time_charge_minutes)
    for number in charges:
        state.seats[number].charged_until = paid_until
    legs = {state.seats[number].account_id: -amount for number, amount in charges.items()}
    legs[state.account(Kind.RAKE)] = sum(charges.values())
    state.post(PostingKind.TIME_CHARGE, legs, hand=in_play.number, actor=actor)
