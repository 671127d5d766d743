"""A table as one viewer may see it."""

from dataclasses import asdict
from datetime import datetime
from typing import Any

from audit import signatures
from audit.actors import STAFF
from audit.log import entries
from audit.log.kinds import EntryKind
from audit.models import SignatureRequest
from audit.presenters.answers import Answer, OpenTurn
from payouts import jackpots

from ..gameplay import move_limits, settling
from ..gameplay.hand_log import FinishedHand, find_playable
from ..gameplay.legal_actions import legal_actions
from ..models import Seat, Table
from ..pit.table_setup import setup_of, warnings_of
from ..rules.moves import BANK
from ..rules.rulings.possible import possible_reports
from ..rules.rulings.rulebooks import REPORTS
from ..state.hand_in_play import HandInPlay
from ..state.table_state import Phase, TableState
from ..wagers import loss_limits, side_bets
from ..wagers.carried_pots import carried_pot
from .hand_view import HandView, finished_view, hand_in_play_view
from .holds_view import HoldView, hold_views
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
from .tracking_view import UnfollowedView, unfollowed_view


class TableGame(Answer):
    """One of a table's games, with its stakes and house options."""

    game: str
    stakes: dict[str, int]
    house: dict[str, Any]


class TableSummary(Answer):
    """A table's set-up and status, without its seats or its hand."""

    id: int
    name: str
    kind: str
    """`electronic` or `live`."""
    tracking: str = Table.Tracking.FULL.value
    """How much of a live table's play is entered: `seats`, `results` or `full`."""
    game: str
    """The game being played now. `stakes` and `house` are its own."""
    games: list[TableGame]
    mix: str
    hands_per_game: int | None
    status: str
    """`open`, `paused`, `closing` or `closed`."""
    floor_call: str | None
    """Why the table is frozen, if it is."""
    dealer: int | None
    seat_count: int
    seats_taken: int
    stakes: dict[str, int]
    house: dict[str, Any]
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


class SeatView(Answer):
    """An occupied seat."""

    seat: int
    guest: bool
    player: int | None
    """Told to staff, and to the player."""
    name: str | None
    """Told to staff, and to the player."""
    stack: int
    """The chips in front of the seat, less what it has put into the hand in play."""
    in_hand: bool
    sitting_out: bool
    leaving: bool
    owes_small_blind: bool
    owes_big_blind: bool
    waits_for_big_blind: bool
    straddles: bool
    time_bank_seconds: float
    ante: int | None
    """Placed in the betting window that is open: 0 if the seat skips this round."""
    side_bet: bool
    """In the hand in play, or in the betting window."""
    time_charge: int
    """What the seat pays for its time as the hand in play is paid."""
    stopped: bool
    """Told to staff, and to the player: a self-exclusion or a loss limit keeps the seat out."""
    must_agree: str | None = None
    """`moved` or `stakes_changed`: the seat sits out until its player agrees, by coming back."""
    vouched: bool = True
    """The player has given their PIN for this seat. If not, no kiosk sees its cards or plays it."""
    drawn: int | None = None
    """At a live table, told to staff and to the player: what the sitting drew from the account.

    Chips handed in beyond it are held for a supervisor's signature.
    """


class HeldView(Answer):
    """Chips for a player's account that wait for a supervisor's signature."""

    request: int
    """The number of the request to sign or refuse."""
    player: int
    amount: int
    what: str


class HitView(Answer):
    """A jackpot prize that a seat's side bet wins."""

    seat: int
    hand_class: str
    amount: int


class SideBetView(Answer):
    """A table's progressive side bet."""

    stake: int
    meter: int
    """As of this view. Other tables feed it too, and that does not change this table's version."""
    bettors: list[int]
    """The seats that made it in the hand in play, or between hands in the last one."""
    hits: list[HitView]
    """What the hand pays as it awaits payment, or paid if it is the last one."""


class ChoiceView(Answer):
    """One legal action in a turn, with its limits."""

    action: str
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

    kind: str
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
    question: QuestionView | None = None
    straddle: StraddleView | None = None
    """Null unless the table allows straddles."""
    kill: KillView | None = None
    bomb_pot: BombPotView | None = None
    """Null unless the table deals bomb pots between its ordinary hands."""
    keeps_stacks: bool = True
    """If false, the dealer does not count stacks, and each seat's `stack` is not to be shown."""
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
    }


def open_turns(state: TableState) -> list[OpenTurn]:
    """List the turns that wait for an answer, without their legal actions."""
    return [OpenTurn.model_validate(turn, from_attributes=True) for turn in state.turns]


def table_view(state: TableState) -> TableView:
    """Show a table as ``state.actor`` may see it."""
    table = state.table
    own = state.own_seat
    dealers_hand = state.in_play if state.is_own_dealer and not table.floor_call else None
    if dealers_hand and move_limits.is_full(dealers_hand):
        dealers_hand = None
    return TableView(
        **summary_fields(table, len(state.seats)),
        version=table.version,
        last_event_id=table.last_entry,
        server_time=state.now,
        your_seat=own.number if own else None,
        seats=[_seat(state, seat, is_own=seat is own) for seat in state.seats.values()],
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
        hand=_hand(state, own),
        last_hand=table.last_hand,
        next_deal_at=table.next_deal_at,
        side_bet=_side_bet(state),
        carried=carried_pot(state),
        jack_pot_due=state.in_play is None and bool(table.carryover.get("next")),
        choice_due=table.choice_due,
        buck=table.carryover.get("buck"),
        phase=state.phase,
        chip=state.chip,
        question=question_view(state),
        straddle=straddle_view(state),
        kill=kill_view(state),
        bomb_pot=bomb_pot_view(state),
        keeps_stacks=state.keeps_stacks,
        holds=hold_views(state),
        unfollowed=unfollowed_view(state),
        held=[_held(request) for request in state.held],
        next_button=next_button(state),
        chop_declined=chop_was_declined(state),
    )


def _held(request: SignatureRequest) -> HeldView:
    return HeldView(
        request=request.pk,
        player=request.details["player"],
        amount=request.amount or 0,
        what=signatures.act_of(request).summary().what,
    )


def _side_bet(state: TableState) -> SideBetView | None:
    """Show the side bet of the hand in play, or between hands of the last one."""
    jackpot = side_bets.jackpot_of(state)
    if jackpot is None:
        return None
    meter = jackpots.meter(jackpot.pk)
    if state.in_play:
        bettors = list(state.in_play.side_bets)
        hits = [asdict(hit) for hit in side_bets.foreseen(state, state.in_play, meter)]
    else:
        last = _last_hand(state)
        bettors = [bet["seat"] for bet in last.started.data["side_bets"]] if last else []
        paid = entries.first_of_hand(state.table.last_hand or 0, EntryKind.JACKPOT_HIT)
        hits = paid.data["hits"] if paid else []
    return SideBetView(
        stake=jackpot.stake, meter=meter, bettors=bettors, hits=[HitView(**hit) for hit in hits]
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
    if state.in_play:
        viewer = state.in_play.index_of(own.number) if own else None
        return hand_in_play_view(state.in_play, viewer)
    finished = _last_hand(state)
    if finished is None:
        return None
    return finished_view(finished, finished.index_of(state.actor.player))


def _last_hand(state: TableState) -> FinishedHand | None:
    """Return the table's last finished hand, reading it from the log only once."""
    last = state.table.last_hand
    if last and last not in state.remembered:
        state.remembered[last] = find_playable(last)
    finished: FinishedHand | None = state.remembered.get(last)
    return finished


def _seat(state: TableState, seat: Seat, *, is_own: bool) -> SeatView:
    player = seat.player if is_own or state.actor.role in STAFF else None
    in_play = state.in_play
    index = in_play.index_of(seat.number) if in_play else None
    put_in = in_play.hand.players[index].put_in if in_play and index is not None else 0
    side_stake = in_play.side_bets.get(seat.number, 0) if in_play else 0
    return SeatView(
        seat=seat.number,
        guest=seat.player_id is None,
        player=player.pk if player else None,
        name=player.name if player else None,
        stack=seat.account.balance - put_in - side_stake,
        in_hand=index is not None,
        sitting_out=seat.sitting_out,
        leaving=seat.leaving,
        owes_small_blind=seat.owes_small_blind,
        owes_big_blind=seat.owes_big_blind,
        waits_for_big_blind=seat.waits_for_big_blind,
        straddles=seat.straddles,
        time_bank_seconds=seat.time_bank_ms / 1000,
        ante=seat.ante,
        side_bet=bool(seat.side_bet or side_stake),
        time_charge=settling.time_charge(state, seat) if index is not None else 0,
        stopped=player is not None and loss_limits.seat_may_lose(state, seat) == 0,
        must_agree=seat.must_agree or None,
        vouched=seat.vouched,
        drawn=seat.drawn if player and state.table.is_live else None,
    )
