"""Putting a tallied hand right. Its closing entry stays, and a later entry says what holds now."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from audit.actors import Role
from audit.log import entries, results
from audit.log.kinds import EntryKind
from audit.log.results import Tally
from audit.models import Entry
from audit.policy.permissions import Permission, require
from audit.problems import INVALID, NOT_FOUND
from payouts.books import Kind
from payouts.models import PostingKind

from ..gameplay import mixed_games
from ..models import PoolHit, Table
from ..problems import CANNOT_UNDO, HAND_IN_PLAY, NOT_IN_HAND
from ..promotions import drops, funds, withdrawing
from ..rules.promotions.drop import drop_due
from ..rules.promotions.terms import Drop
from ..state.table_state import TableState
from .notes import Notes
from .takings import Takings, checked


def strike(state: TableState, number: int, reason: str) -> None:
    """Strike out a hand that was tallied by mistake, and give back all that it was charged.

    A dealer can strike only the last hand, and the button then goes back. A supervisor can strike
    any.
    """
    require(state.actor, Permission.STRIKE_HANDS)
    state.require_in_charge("Striking out a hand")
    closed, tally = _tallied(state, number)
    notes = Notes.of(state)
    is_last = bool(notes.last and notes.last["hand"] == number)
    if state.actor.role == Role.DEALER:
        state.require_running()
        if not (is_last and dealer_may_strike(state, notes)):
            raise CANNOT_UNDO(
                "A dealer takes back only the last hand, until the tray is counted or the floor "
                "has confirmed a hit in it."
            )
    withdrawing.withdraw_hand(state.journal, number, f"The hand was struck out: {reason}")
    undropped = drops.legs_between(_latest_money(number), {}, state.table.pk)
    state.journal.write(EntryKind.HAND_STRUCK, {"reason": reason}, hand=number)
    charges = _time_charges(closed)
    # Somebody who has left has no stack to give it back to.
    refunds = {
        seat.account_id: charges[seat.account_id]
        for seat in state.seats.values()
        if seat.account_id in charges
    }
    taken = tally.rake + sum(charges.values())
    legs = {
        state.account(Kind.RAKE): -taken,
        state.account(Kind.CHIPS): taken + tally.promotional_drop - sum(refunds.values()),
    }
    state.post(PostingKind.CORRECTION, legs | refunds | undropped, hand=number)
    if is_last:
        for seat in state.seats.values():
            if seat.account_id in refunds:
                seat.charged_until = None
        _go_back(state, notes)


def dealer_may_strike(state: TableState, notes: Notes) -> bool:
    """Say whether there is a last hand, not counted out with a shift, and with no confirmed hit."""
    if notes.before_last is None or notes.before_last["shift"] != state.table.shift:
        return False
    number = notes.last["hand"] if notes.last else None
    if number is None or number != state.table.promotion_hand:
        return True
    unconfirmed = (PoolHit.Status.ENTERED, PoolHit.Status.WITHDRAWN)
    return not PoolHit.objects.filter(hand=number).exclude(status__in=unconfirmed).exists()


def restate(state: TableState, number: int, reason: str, takings: Takings) -> None:
    """Give a tallied hand another rake, drop, pot or winner, and post the difference."""
    require(state.actor, Permission.AMEND_RECORD)
    closed, tally = _tallied(state, number)
    dealt = {seat["seat"] for seat in closed.data["seats"]}
    if strangers := set(takings.winners) - dealt:
        raise NOT_IN_HAND(f"Seat {min(strangers)} was not dealt into hand {number}.")
    with_result = closed.data["tracking"] == Table.Tracking.RESULTS
    if not with_result and takings.rake is None:
        raise INVALID("Give the rake that was taken.")
    drop = _drop_of(closed)
    if drop and takings.promotional_drop is None:
        due = drop_due(drop, takings.pot, len(dealt), state.chip)
        takings = replace(takings, promotional_drop=due if tally.promotional_drop else 0)
    money = checked(state, takings, with_result=with_result, drop=drop, players=len(dealt))
    if Tally.from_data(money, restated=tally.restated) == tally:
        raise INVALID(f"Hand {number} says that already.")
    withdrawing.withdraw_hand(state.journal, number, f"The hand was restated: {reason}")
    legs = drops.legs_between(_latest_money(number), money, state.table.pk)
    version = {"promotions": drop.version} if drop else {}
    state.journal.write(EntryKind.HAND_RESTATED, money | version | {"reason": reason}, hand=number)
    legs[state.account(Kind.RAKE)] = money["rake"] - tally.rake
    legs[state.account(Kind.CHIPS)] = -sum(legs.values())
    state.post(PostingKind.CORRECTION, legs, hand=number)
    notes = Notes.of(state)
    if notes.last and notes.last["hand"] == number:
        notes.last |= {"promotional_drop": 0} | money
        notes.save(state)


def _drop_of(closed: Entry) -> Drop | None:
    """Return the drop that a table had when a hand was tallied."""
    version = closed.data.get("promotions")
    return funds.terms_of(version).drop_for(closed.data["table"], version) if version else None


def _latest_money(number: int) -> Mapping[str, Any]:
    """Return the data of the entry that last said what a hand's money was."""
    return entries.of_hand(number, EntryKind.HAND_CLOSED, EntryKind.HAND_RESTATED)[-1].data


def _tallied(state: TableState, number: int) -> tuple[Entry, Tally]:
    """Return the closing entry of a hand that can be put right, and what it says now."""
    state.require_kind(Table.Kind.LIVE, "Putting a tally right")
    if state.in_play:
        raise HAND_IN_PLAY(f"Hand {state.in_play.number} is in play. Wait until it has been paid.")
    closed = entries.first_of_hand(number, EntryKind.HAND_CLOSED)
    tally = results.of_hand(number).tally
    if closed is None or closed.chain != state.journal.chain or tally is None:
        raise NOT_FOUND(f"This table has no tallied hand {number}.")
    if tally.struck:
        raise CANNOT_UNDO(f"Hand {number} has been struck out already.")
    if closed.data["status"] == "void":
        raise CANNOT_UNDO(f"Hand {number} is void, and nothing was taken from it.")
    return closed, tally


def _time_charges(closed: Entry) -> dict[str, int]:
    """Return the time charge that each seat paid with a hand, by its account."""
    nets = results.of_hand(closed.hand or 0).seats
    paid = {seat["account"]: -nets[seat["seat"]].time_charge for seat in closed.data["seats"]}
    return {account: amount for account, amount in paid.items() if amount}


def _go_back(state: TableState, notes: Notes) -> None:
    """Put the button, the blinds and the game back where the last hand had them."""
    before = notes.before_last
    codes = mixed_games.codes(state.table)
    if before and before["game"] in codes and len(state.seats) > 1:
        if before["game"] != state.table.game:
            mixed_games.switch_game(state, codes.index(before["game"]), state.actor)
        for name, value in before["table"].items():
            setattr(state.table, name, value)
        for seat in state.seats.values():
            if debts := before["debts"].get(seat.account_id):
                seat.owes_small_blind, seat.owes_big_blind = debts
    notes.last = None
    notes.before_last = None
    notes.save(state)
