"""Calling the floor, and what a supervisor can then do to a hand. Each takes a reason."""

from collections.abc import Sequence
from typing import Any, ClassVar

from audit import signatures
from audit.actors import Role
from audit.identity.independence import require_independent
from audit.log.journal import Journal
from audit.log.kinds import EntryKind
from audit.policy import controls
from audit.policy.permissions import Permission, require
from audit.problems import DECIDED, FORBIDDEN

from ..gameplay import moving, settling, table_status, undoing
from ..gameplay.advance import at_table
from ..gameplay.legal_actions import index_in
from ..problems import CANNOT_UNDO, FROZEN, NOT_FROZEN, NOT_YOUR_SEAT, by_the_rules
from ..rules import engine
from ..rules.moves import Move, Verb
from ..state.hand_in_play import HandInPlay
from ..state.table_state import TableState, find_table


def call_floor(state: TableState, reason: str) -> None:
    """Call a supervisor to the table, which freezes it until one answers."""
    require(state.actor, Permission.CALL_FLOOR)
    if state.actor.role != Role.PLAYER:
        state.require_in_charge("Calling the floor")
    elif state.own_seat is None:
        raise NOT_YOUR_SEAT("Only a player at this table can call the floor to it.")
    state.require_running()
    table_status.freeze(state, reason)


def resume(state: TableState, reason: str) -> None:
    """Answer a floor call by letting play go on."""
    require(state.actor, Permission.OVERRIDE)
    if not state.table.floor_call:
        raise NOT_FROZEN("The floor has not been called to this table.")
    _require_may_answer(state)
    _decide(state, EntryKind.FLOOR_RESUMED, reason)


def overrule(state: TableState, number: int, reason: str) -> None:
    """Take back the last ruling, and all that was entered after it."""
    require(state.actor, Permission.OVERRIDE)
    in_play = state.hand_in_play(number)
    rulings = len(in_play.hand.rulings)
    if not rulings:
        raise CANNOT_UNDO("This hand has no ruling to overrule.")
    _require_may_decide(state)
    _decide(state, EntryKind.FLOOR_OVERRULED, reason)
    while len(in_play.hand.rulings) == rulings:
        undoing.take_back(state, in_play)


def kill_hands(state: TableState, number: int, seats: Sequence[int], reason: str) -> None:
    """Declare these seats' hands dead, or ask to where that takes a second signature."""
    require(state.actor, Permission.OVERRIDE)
    in_play = state.hand_in_play(number)
    _require_may_decide(state)
    if _needs_second_signature(state):
        with by_the_rules():
            engine.apply(in_play.hand, _killing(in_play, seats))  # Only to see that it can be done.
        KillHands.freeze_for(state, in_play, reason, seats=sorted(set(seats)))
    else:
        _kill(state, in_play, seats, reason)


def void_hand(state: TableState, number: int, reason: str) -> None:
    """Void the hand and give back everything staked, or ask to where that takes a second signature.

    The same button deals again.
    """
    require(state.actor, Permission.OVERRIDE)
    in_play = state.hand_in_play(number)
    _require_may_decide(state)
    if _needs_second_signature(state):
        VoidHand.freeze_for(state, in_play, reason)
    else:
        _void(state, in_play, reason)


class FloorRequest(signatures.Act):
    """The base of the decisions that freeze an electronic table until they are signed."""

    wish: ClassVar[str]  # Ends "A second supervisor must sign to ...".

    @classmethod
    def freeze_for(
        cls, state: TableState, in_play: HandInPlay, reason: str, **details: Any
    ) -> None:
        """Freeze the table, and ask for the signature."""
        table = state.table
        table_status.freeze(state, f"A second supervisor must sign to {cls.wish}: {reason}")
        table.floor_request = cls.ask(
            state.journal,
            f"table:{table.pk}",
            None if table.tournament else in_play.hand.pot,  # The amount is of money.
            table=table.pk,
            hand=in_play.number,
            reason=reason,
            **details,
        ).pk

    def apply(self, state: TableState, in_play: HandInPlay) -> None:
        """Make the decision in the hand."""
        raise NotImplementedError

    def describe(self, what: str, after: str) -> signatures.Summary:
        where = f"hand {self.details['hand']} at {find_table(self.details['table']).name}"
        before = f"Play stands still. The reason given: {self.details['reason']}"
        return signatures.Summary(f"{what} {where}", before, after)

    def carry_out(self, journal: Journal) -> None:
        with at_table(self.details["table"], journal.actor) as state:
            if state.table.floor_request != self.request.pk:
                raise DECIDED("The floor has answered that call since. Refuse this request.")
            self.apply(state, state.hand_in_play(self.details["hand"]))

    def give_up(self, journal: Journal) -> None:
        """Let play go on."""
        with at_table(self.details["table"], journal.actor) as state:
            if state.table.floor_request == self.request.pk:
                _decide(state, EntryKind.FLOOR_RESUMED, self.request.signature.reason)


class KillHands(FloorRequest):
    """Declaring hands dead at an electronic table."""

    kind = "kill_hands"
    wish = "kill a hand"

    def summary(self) -> signatures.Summary:
        seats = " and ".join(f"seat {seat}" for seat in self.details["seats"])
        after = "Those cards are dead, and what was bet on them stays in the pot."
        return self.describe(f"Killing {seats} in", after)

    def apply(self, state: TableState, in_play: HandInPlay) -> None:
        _kill(state, in_play, self.details["seats"], self.details["reason"])


class VoidHand(FloorRequest):
    """Voiding the hand in play at an electronic table."""

    kind = "void_hand"
    wish = "void the deal"

    def summary(self) -> signatures.Summary:
        return self.describe("Voiding", "The hand is void, and every chip staked goes back.")

    def apply(self, state: TableState, in_play: HandInPlay) -> None:
        _void(state, in_play, self.details["reason"])


def _needs_second_signature(state: TableState) -> bool:
    """Return whether killing or voiding takes two. At a live table the dealer is a witness."""
    return not state.table.is_live and controls.are_strict(state.actor)


def _killing(in_play: HandInPlay, seats: Sequence[int]) -> Move:
    return Move(Verb.KILL, players=tuple(index_in(in_play, seat) for seat in seats))


def _kill(state: TableState, in_play: HandInPlay, seats: Sequence[int], reason: str) -> None:
    _decide(state, EntryKind.FLOOR_KILLED, reason, seats=list(seats))
    with by_the_rules():
        moving.make_move(state, in_play, _killing(in_play, seats))
    state.turns = [turn for turn in state.turns if turn.seat not in seats]


def _void(state: TableState, in_play: HandInPlay, reason: str) -> None:
    _decide(state, EntryKind.FLOOR_VOIDED, reason)
    settling.void(state, in_play)


def _require_may_decide(state: TableState) -> None:
    """Refuse a supervisor who cannot change the hand. Letting play go on needs less."""
    _require_may_answer(state)
    if state.table.floor_call:
        require_independent(state.actor, state.table.floor_caller)


def _require_may_answer(state: TableState) -> None:
    """Refuse a supervisor who cannot answer the table's floor call, if it has one."""
    table = state.table
    if not table.floor_call:
        return
    if table.floor_request and controls.are_strict(state.actor):
        raise FROZEN("A decision on this hand waits under To sign. Sign or refuse that.")
    if state.actor.role == Role.SUPERVISOR and table.floor_caller == state.actor.staff:
        raise FORBIDDEN("You called the floor yourself, so another supervisor must answer.")


def _decide(state: TableState, kind: EntryKind, reason: str, **details: object) -> None:
    """Log a supervisor's decision, and end any floor call."""
    table = state.table
    table.floor_call = ""
    table.floor_caller = None
    table.floor_request = None
    state.journal.write(kind, {"reason": reason} | details, hand=table.hand)
