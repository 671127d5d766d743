"""The demo's tables whose hands are not followed: one at each lesser level, and a rated one."""

from datetime import timedelta

from django.utils import timezone

from audit.actors import Actor
from tables.gameplay import table_status
from tables.gameplay.advance import at_table
from tables.models import Table
from tables.pit import dealers, rated_tables
from tables.pit.table_setup import create_table
from tables.seats import rated_time, seating
from tables.state.table_state import TableState
from tables.tracking import tallies
from tables.tracking.takings import Takings

from . import history

RATED_DEALER = "demo-blackjack"
_GUESTS = 6
_HAND_SECONDS = 110
_HOUSE = {"chip": 100, "rake_basis_points": 1000, "rake_cap": 500}
_HANDS = {
    Table.Tracking.SEATS: [Takings(rake=500), Takings(rake=0), Takings(rake=300)],
    Table.Tracking.RESULTS: [
        Takings(pot=12_400, winners={4: None}),
        Takings(pot=3600, winners={1: None, 5: None}),
    ],
}
_BLACKJACK = rated_tables.RatedSetup(
    name="Demo blackjack",
    game="Blackjack",
    min_bet=1000,
    max_bet=50_000,
    edge=150,
    rounds_per_hour=70,
)
_AVERAGE_BETS = {1: 2500, 2: 1000, 4: 10_000}


def open_tables(supervisor: Actor, relief: Actor, rated_dealer: Actor) -> None:
    """Open the three tables with guests. Only the rated one keeps a dealer signed on."""
    all_hands = sum(len(hands) for hands in _HANDS.values())
    with history.back_at(timezone.now() - timedelta(seconds=all_hands * _HAND_SECONDS)) as clock:
        with at_table(rated_tables.create(supervisor, _BLACKJACK).pk, rated_dealer) as state:
            _open_with_guests(state)
            for seat, amount in _AVERAGE_BETS.items():
                rated_time.set_average_bet(state, seat, amount)
        for level in _HANDS:
            _deal_holdem(clock, supervisor, relief, level)


def _deal_holdem(
    clock: history.Clock, supervisor: Actor, dealer: Actor, level: Table.Tracking
) -> None:
    """Open a table at a level of tracking, and tally its hands at a real pace."""
    table = create_table(
        supervisor,
        name=f"Demo {level} only",
        kind=Table.Kind.LIVE,
        tracking=level,
        game="NT",
        stakes={"small_blind": 100, "big_blind": 300},
        house=_HOUSE,
        seat_count=9,
    )
    with at_table(table.pk, dealer) as state:
        _open_with_guests(state)
        tallies.prepare(state, button=1)
    for takings in _HANDS[level]:
        clock.run(_HAND_SECONDS)
        with at_table(table.pk, dealer) as state:
            tallies.tally(state, takings)
    with at_table(table.pk, dealer) as state:
        dealers.sign_off(state)


def _open_with_guests(state: TableState) -> None:
    dealers.sign_on(state)
    table_status.open_table(state)
    for _ in range(_GUESTS):
        seating.sit_down(state, seating.Payment(30_000, seating.CASH))
