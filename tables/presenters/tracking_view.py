"""What a table shows when its hands are not followed."""

from datetime import datetime

from audit.actors import STAFF
from audit.presenters.answers import Answer
from audit.presenters.ledger import SeatGain

from ..promotions import drops
from ..rules.promotions.drop import drop_due
from ..rules.rulings import asking
from ..rules.rulings.rulebooks import ABOUT_A_HAND, REPORTS
from ..seats import rated_time, readiness
from ..state.table_state import TableState
from ..tracking import restating, rulings, takings, tallies
from ..tracking.notes import Notes
from .types import ReportKind


class LastTally(Answer):
    """The last hand that was tallied."""

    hand: int
    rake: int
    pot: int
    """Before the rake. 0 at the level `seats`."""
    winners: list[SeatGain]
    charged: list[int]
    """The seats that paid for their time with it."""
    dealer_may_strike: bool
    promotional_drop: int = 0


class TallyDrop(Answer):
    """The promotional drop of the hand being dealt, if its pot is large enough."""

    amount: int
    least_pot: int
    least_rake: int
    """At the level `seats`, a tally with this rake or more is taken to have paid the drop."""


class UnfollowedReport(Answer):
    """An irregularity that can arise in the table's game."""

    kind: ReportKind
    meaning: str
    needs_seat: bool


class CalledClock(Answer):
    """A clock that the dealer has called on a seat. Nothing happens by itself when it runs out."""

    seat: int
    deadline: datetime


class AverageBet(Answer):
    """The bet at which a seat is rated."""

    seat: int
    amount: int
    entered: bool
    """If false, nobody has entered one, and `amount` is the table's least bet."""


class RatedView(Answer):
    """What is stated of a rated table."""

    edge: int
    """In hundredths of a percent."""
    rounds_per_hour: int
    average_bets: list[AverageBet]
    """Told to staff."""


class UnfollowedView(Answer):
    """A live table at the level `seats` or `results`, or a rated one."""

    playing: list[int]
    """The seats that are not sitting out or stopped."""
    clock: CalledClock | None
    rated: RatedView | None = None
    """Null unless it is a rated table, which has none of what follows."""
    rakes: list[int] = []
    """The usual rakes, for buttons."""
    time_due: list[int] = []
    """The seats that owe the table's `time_charge` with the hand being dealt."""
    reports: list[UnfollowedReport] = []
    ruling: str | None = None
    """The instruction of the latest ruling since the last tally."""
    last: LastTally | None = None
    drop: TallyDrop | None = None
    """Null if the table takes no promotional drop, or too few are dealt in."""


def unfollowed_view(state: TableState) -> UnfollowedView | None:
    """Show what the dealer works with where hands are not followed. Elsewhere, return ``None``."""
    table = state.table
    if table.is_followed:
        return None
    playing = [seat.number for seat in readiness.ready_seats(state)]
    clock = None
    if table.called_clock and table.called_clock["seat"] in playing:
        deadline = datetime.fromisoformat(table.called_clock["deadline"])
        clock = CalledClock(seat=table.called_clock["seat"], deadline=deadline)
    if table.is_rated:
        return UnfollowedView(playing=playing, clock=clock, rated=_rated(state))
    notes = Notes.of(state)
    may_strike = restating.dealer_may_strike(state, notes)
    return UnfollowedView(
        playing=playing,
        clock=clock,
        rakes=takings.usual_rakes(state),
        time_due=tallies.owing_for_time(state),
        reports=[
            UnfollowedReport(kind=kind, meaning=REPORTS[kind], needs_seat=kind in ABOUT_A_HAND)
            for kind in asking.reports_in(rulings.game_played(state))
        ],
        ruling=notes.instruction,
        last=LastTally(**notes.last, dealer_may_strike=may_strike) if notes.last else None,
        drop=_drop(state),
    )


def _drop(state: TableState) -> TallyDrop | None:
    drop = drops.drop_at(state.table)
    amount = drop_due(drop, None, tallies.players_dealt_in(state), state.chip) if drop else 0
    if not (drop and amount):
        return None
    least_rake = takings.least_rake_with_drop(state, drop)
    return TallyDrop(amount=amount, least_pot=drop.least_pot, least_rake=least_rake)


def _rated(state: TableState) -> RatedView:
    seats = state.seats.values() if state.actor.role in STAFF else ()
    return RatedView(
        edge=state.table.edge or 0,
        rounds_per_hour=state.table.rounds_per_hour or 0,
        average_bets=[
            AverageBet(
                seat=seat.number,
                amount=rated_time.average_bet(state, seat),
                entered=seat.average_bet is not None,
            )
            for seat in seats
        ],
    )
