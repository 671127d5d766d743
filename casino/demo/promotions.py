"""The demo's promotions: a bad beat and a high hand, at two tables of their own."""

from audit import signatures
from audit.actors import Actor
from audit.models import SignatureRequest
from tables.gameplay import table_status
from tables.gameplay.advance import at_table
from tables.models import Fund, Pool, Table
from tables.pit import dealers, promotions
from tables.pit.table_setup import create_table
from tables.promotions import entering, transfers
from tables.rules.promotions.terms import PoolKind
from tables.seats import seating
from tables.tracking import tallies
from tables.tracking.takings import Takings

_FUND = "Demo promotions"
_BAD_BEAT = "Demo bad beat"
_GUESTS = 6
_HOUSE = {"chip": 100, "rake_basis_points": 1000, "rake_cap": 500}
_SEEDS = {_BAD_BEAT: 2_500_000, f"{_FUND} reserve": 1_000_000}
_HANDS = [Takings(pot=8600, winners={2: None}), Takings(pot=14_200, winners={5: None})]


def open_tables(supervisor: Actor, manager: Actor, dealer: Actor) -> None:
    """Open an electronic table and a live one that share a fund, with a high hand to beat."""
    electronic = _create_table(supervisor, "Demo promotions hold'em", Table.Kind.ELECTRONIC)
    live = _create_table(
        supervisor, "Demo promotions live", Table.Kind.LIVE, Table.Tracking.RESULTS
    )
    _set_up(supervisor, manager, [electronic, live])
    with at_table(electronic, supervisor) as state:
        table_status.open_table(state)
    with at_table(live, dealer) as state:
        dealers.sign_on(state)
        table_status.open_table(state)
        for _ in range(_GUESTS):
            seating.sit_down(state, seating.Payment(30_000, seating.CASH))
        tallies.prepare(state, button=1)
        for takings in _HANDS:
            tallies.tally(state, takings)
    with at_table(live, dealer) as state:
        shown = entering.Entered(state.table.last_hand or 0, {5: "QsQd"}, board="Qh9c9d4s2h")
        request = entering.enter(state, shown)
        dealers.sign_off(state)
    signatures.sign(supervisor, request.pk)


def _create_table(
    supervisor: Actor, name: str, kind: Table.Kind, tracking: Table.Tracking = Table.Tracking.FULL
) -> int:
    stakes = {"small_blind": 300, "big_blind": 600}
    return create_table(
        supervisor, name=name, kind=kind, tracking=tracking, game="NT", stakes=stakes, house=_HOUSE
    ).pk


def _set_up(supervisor: Actor, manager: Actor, tables: list[int]) -> None:
    """Add the fund and its promotions, and seed them, each under both signatures."""

    def sign(request: SignatureRequest) -> None:
        signatures.sign(manager, request.pk)

    sign(promotions.add_fund(supervisor, name=_FUND, drop=200, least_pot=2000, tables=tables))
    fund = Fund.objects.get(name=_FUND).pk
    sign(
        promotions.add_promotion(
            supervisor,
            fund,
            PoolKind.BAD_BEAT,
            name=_BAD_BEAT,
            share=5000,
            least_hand="full_house:AJ",
            least_players=4,
            reseed=500_000,
        )
    )
    sign(
        promotions.add_promotion(
            supervisor,
            fund,
            PoolKind.HIGH_HAND,
            name="Demo high hand",
            share=3000,
            least_hand="full_house:23",
            prize=20_000,
            period_minutes=24 * 60,
        )
    )
    for name, amount in _SEEDS.items():
        pool = Pool.objects.get(name=name).pk
        sign(transfers.ask(supervisor, None, pool, amount, "The first seed."))
