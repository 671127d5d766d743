"""A table as one viewer may see it."""

from datetime import datetime
from typing import Any

from audit import signatures
from audit.models import SignatureRequest
from audit.presenters.answers import Answer, MinimalAnswer, OpenTurn, Tracking
from payouts.currency import amounts_of

from ..gameplay import move_limits
from ..gameplay.legal_actions import legal_actions
from ..models import Seat, Table
from ..pit.table_setup import setup_of, warnings_of
from ..promotions import drops
from ..rules.moves import BANK
from ..rules.rulings.possible import possible_reports
from ..rules.rulings.rulebooks import REPORTS
from ..state.hand_in_play import HandInPlay
from ..state.table_state import Phase, TableState
from ..wagers.carried_pots import carried_pot
from .dealer_view import OverruleView, ShortcutsView, overrule_view, shortcuts_view
from .decision_view import DecisionView, decision_view
from .hand_view import HandView, finished_view, hand_in_play_view, with_own_cards
from .holds_view import HoldView, hold_views
from .kept_out_view import KeptOutView, kept_out_view
from .last_hand import last_hand
from .options_view import (
    BombPotView,
    KillView,
    QuestionView,
    StraddleView,
    bomb_pot_view,
    chop_was_declined,
    kill_view,
    next_button,
    question_view,
    straddle_view,
)
from .pay_list import PayList
from .payment_view import pay_list_view
from .pays_view import SideBetOffer, side_bet_offers
from .seat_view import SeatView, seat_views
from .shuffle_view import NextShuffleView, next_shuffle_view
from .side_bet_view import SideBetView, side_bet_view
from .steering_view import SteeringView, steering_view
from .tracking_view import UnfollowedView, unfollowed_view
from .types import ActionName, HouseOptions, Mix, ReportKind, Stakes, TableKind


class TableGame(Answer):
    """One of a table's games, with its stakes and house options."""

    game: str
    stakes: Stakes
    house: HouseOptions


class TableSummary(Answer):
    """A table's set-up and status, without its seats or its hand."""

    id: int
    name: str
    kind: TableKind
    tracking: Tracking = Table.Tracking.FULL.value
    """How much of a live table's play is entered: `seats`, `results` or `full`."""
    game: str
    """The game being played now. `stakes` and `house` are its own."""
    games: list[TableGame]
    mix: Mix
    hands_per_game: int | None
    status: str
    """`open`, `paused`, `closing` or `closed`."""
    floor_call: str | None
    """Why the table is frozen, if it is."""
    dealer: int | None
    seat_count: int
    seats_taken: int
    stakes: Stakes
    house: HouseOptions
    pay_table: int | None
    jackpot: int | None
    time_charge: int | None
    time_charge_minutes: int
    min_buy_in: int
    max_buy_in: int | None
    clock_seconds: int
    time_bank_seconds: int
    pause_seconds: int
    abandon_seconds: int
    warnings: list[str] = []
    """What a supervisor should know of this set-up, such as that it favours the player."""
    setup_request: int | None = None
    """The request for a second signature on this set-up. Until it is signed, no hand is dealt."""
    floor_request: int | None = None
    """The request to kill or void a hand, if the table is frozen until that is answered."""
    floor_caller: int | None = None
    """With `floor_request`: the supervisor who asked."""
    promotional_drop: int | None = None
    """What a pot that qualifies pays into promotions. `promotions/` has their pools and rules."""
    tournament: int | None = None
    """If there is one, every amount at this table is that tournament's chips, and not money."""


class HeldView(Answer):
    """Chips for a player's account that wait for a supervisor's signature."""

    request: int
    """The number of the request to sign or refuse."""
    player: int
    amount: int
    what: str


class ChoiceView(Answer):
    """One legal action in a turn, with its limits."""

    action: ActionName
    seat: int | None
    least: int | None
    """For a bet or raise, the amount to raise *to*. For a call, what it adds."""
    most: int | None
    cards: int | None
    """How many cards the action takes. A deal or a discard may take fewer."""
    faces: str | None
    """For a deal: `d` for each card that goes face down and `u` for each face up, in order."""
    game: str | None


class ReportOffer(Answer):
    """An irregularity that the dealer could report now."""

    kind: ReportKind
    meaning: str
    seats: list[int]
    """Those that it can be about. Empty if it is about the whole deal."""
    bank: bool


class TurnView(OpenTurn):
    """A turn that waits for an answer."""

    actions: list[ChoiceView]
    """The legal answers, if this viewer may give them. Otherwise empty."""


class TableView(TableSummary):
    """A whole table as the viewer may see it: its seats, its open turns and its hand."""

    version: int
    """Grows with every change. Drop an answer whose version is below one already seen."""
    last_event_id: int
    """Where a stream that follows on from this view starts."""
    server_time: datetime
    your_seat: int | None
    seats: list[SeatView]
    turns: list[TurnView]
    reports: list[ReportOffer]
    """For the table's dealer: the irregularities that could be reported now."""
    can_undo: bool
    """For the table's dealer: whether the last entry was theirs."""
    shortcuts: ShortcutsView | None = None
    """For the table's dealer."""
    overrule: OverruleView | None = None
    """For staff, if the hand in play has a ruling."""
    hand: HandView | None
    """The hand in play, or between hands the last one."""
    last_hand: int | None
    """The number of the last finished hand."""
    next_deal_at: datetime | None
    side_bet: SideBetView | None
    carried: int
    """The pot carried from the last hand that settled."""
    jack_pot_due: bool
    choice_due: bool
    """The button chooses the game of the next hand."""
    buck: int | None
    """The seat that holds the buck."""
    phase: str = Phase.BETWEEN_HANDS.value
    """`between_hands`, `choosing_game`, `taking_antes`, `asking`, `playing`, `awaiting_payment`."""
    chip: int = 1
    """The smallest chip. A buy-in, an ante or a bet is a multiple of it, unless it is all-in."""
    decision: DecisionView | None = None
    """For a player whose turn it is in a hand: what it asks, and what is at stake."""
    kept_out: KeptOutView | None = None
    """For a seated player who is not being dealt in: why, and the way out."""
    question: QuestionView | None = None
    straddle: StraddleView | None = None
    """Null unless the table allows straddles."""
    kill: KillView | None = None
    bomb_pot: BombPotView | None = None
    """Null unless the table deals bomb pots between its ordinary hands."""
    keeps_stacks: bool = True
    """If false, the dealer does not count stacks, and each seat's `stack` is not to be shown."""
    pay_list: PayList | None = None
    """At a live table: the chips to move for the hand that has just ended.

    It stands until payment is confirmed or, after a supervisor's void, until the next deal.
    """
    holds: list[HoldView] = []
    """The free seats that are held for somebody on a list."""
    unfollowed: UnfollowedView | None = None
    """Null unless the table's hands are not followed."""
    held: list[HeldView] = []
    """In the answer to a command: what that command held, and did not credit."""
    next_button: int | None = None
    """Between hands: the button of the next ordinary hand, if the same seats stay ready.

    Null if it is to be drawn by lot, or depends on a choice of game. Its seat may be empty.
    """
    chop_declined: bool = False
    """The big blind refused a chop or did not answer, and the small blind has still to act."""
    next_shuffle: NextShuffleView | None = None
    """At an electronic table: the commitment to which a seat may add its randomness."""
    side_bet_offers: list[SideBetOffer] = []
    """The side bets at fixed odds, such as Pair Plus. `side_bet` is the progressive one."""
    promotion_hand: int | None = None
    """The last hand with a hit or a near miss. When it changes, `promotions/` has a notice."""
    steering: SteeringView | None = None
    """At a tournament's table: its level, and any reason to wait."""


class MinimalView(MinimalAnswer):
    """How far a command has taken a table. The stream brings the view of this version."""

    version: int
    last_event_id: int
    server_time: datetime
    hand: int | None
    """The number of the hand in play."""
    turns: list[OpenTurn]


def minimal_view(state: TableState) -> MinimalView:
    """Say where a table has got to, for a client that follows its stream."""
    table = state.table
    return MinimalView(
        version=table.version,
        last_event_id=table.last_entry,
        server_time=state.now,
        hand=table.hand,
        turns=open_turns(state),
    )


def summary_fields(table: Table, seats_taken: int) -> dict[str, Any]:
    """Return the fields of a ``TableSummary``, which a ``TableView`` has too."""
    return setup_of(table) | {
        "id": table.pk,
        "status": table.status,
        "tracking": table.tracking,
        "floor_call": table.floor_call or None,
        "dealer": table.dealer_id,
        "seats_taken": seats_taken,
        "warnings": warnings_of(table),
        "setup_request": table.setup_request,
        "floor_request": table.floor_request,
        "floor_caller": table.floor_caller if table.floor_request else None,
        "promotional_drop": drop.amount if (drop := drops.drop_at(table)) else None,
        "tournament": table.tournament,
    }


def open_turns(state: TableState) -> list[OpenTurn]:
    """List the turns that wait for an answer, without their legal actions."""
    return [OpenTurn.model_validate(turn, from_attributes=True) for turn in state.turns]


def table_view(state: TableState) -> TableView:
    """Show a table as ``state.actor`` may see it."""
    with amounts_of(state.table.tournament):
        return _table_view(state)


def _table_view(state: TableState) -> TableView:
    table = state.table
    own = state.own_seat
    dealers_hand = state.in_play if state.is_own_dealer and not table.floor_call else None
    if dealers_hand and move_limits.is_full(dealers_hand):
        dealers_hand = None
    side_bet = side_bet_view(state)
    return TableView(
        **state.for_all_viewers("summary", lambda: summary_fields(table, len(state.seats))),
        version=table.version,
        last_event_id=table.last_entry,
        server_time=state.now,
        your_seat=own.number if own else None,
        seats=seat_views(state),
        turns=[
            TurnView(
                id=turn.id,
                seat=turn.seat,
                deadline=turn.deadline,
                bank_from=turn.bank_from,
                actions=[
                    ChoiceView.model_validate(choice, from_attributes=True)
                    for choice in legal_actions(state, turn)
                ],
            )
            for turn in state.turns
        ],
        reports=_report_offers(dealers_hand) if dealers_hand else [],
        can_undo=bool(dealers_hand and dealers_hand.last_was_the_dealers),
        shortcuts=shortcuts_view(state, None if state.in_play else last_hand(state)),
        overrule=overrule_view(state),
        hand=_hand(state, own),
        last_hand=table.last_hand,
        next_deal_at=table.next_deal_at,
        side_bet=side_bet,
        carried=carried_pot(state),
        jack_pot_due=state.in_play is None and bool(table.carryover.get("next")),
        choice_due=table.choice_due,
        buck=table.carryover.get("buck"),
        phase=state.phase,
        chip=state.chip,
        decision=decision_view(state),
        kept_out=kept_out_view(state),
        question=question_view(state),
        straddle=straddle_view(state),
        kill=kill_view(state),
        bomb_pot=bomb_pot_view(state),
        keeps_stacks=state.keeps_stacks,
        pay_list=pay_list_view(state, side_bet),
        holds=hold_views(state),
        unfollowed=unfollowed_view(state),
        held=[_held(request) for request in state.held],
        next_button=next_button(state),
        chop_declined=chop_was_declined(state),
        next_shuffle=next_shuffle_view(table),
        side_bet_offers=side_bet_offers(state),
        promotion_hand=table.promotion_hand,
        steering=steering_view(state),
    )


def _held(request: SignatureRequest) -> HeldView:
    return HeldView(
        request=request.pk,
        player=request.details["player"],
        amount=request.amount or 0,
        what=signatures.act_of(request).summary().what,
    )


def _report_offers(in_play: HandInPlay) -> list[ReportOffer]:
    seats = in_play.hand.terms.seats
    return [
        ReportOffer(
            kind=kind,
            meaning=REPORTS[kind],
            seats=[seats[who] for who in holders if who >= 0],
            bank=BANK in holders,
        )
        for kind, holders in possible_reports(in_play.hand).items()
    ]


def _hand(state: TableState, own: Seat | None) -> HandView | None:
    """Show the hand in play, or between hands the last one."""
    if in_play := state.in_play:
        viewer = in_play.index_of(own.number) if own else None
        if state.shared is None:
            return hand_in_play_view(in_play, viewer)
        public = state.for_all_viewers("hand", lambda: hand_in_play_view(in_play, None))
        return public if viewer is None else with_own_cards(public, in_play.hand, viewer)
    finished = last_hand(state)
    if finished is None:
        return None
    return finished_view(finished, finished.index_of(state.actor.player))
