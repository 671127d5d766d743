"""Tables whose hands are not followed, for this package's tests."""

from django.utils import timezone

from audit import days
from audit.log import sealing
from tables import reporting
from tests.support.floor import PIN, Felt

RAKED = {"rake_basis_points": 1000, "rake_cap": 5}
BLACKJACK = {"name": "Pit 1", "game": "Blackjack", "min_bet": 1000, "max_bet": 50_000}
BLACKJACK |= {"edge": 150, "rounds_per_hour": 60}


def unfollowed(floor, level, players=3, house=RAKED, **setup):
    table = floor.live(players, house=house, **setup)
    floor.supervisor.post(table / "tracking", tracking=level)
    return table


def rated(floor, **setup):
    table = Felt(floor, floor.supervisor.post("rated-tables/", **BLACKJACK | setup)["id"])
    floor.supervisor.post(table / "open")
    table.dealer = floor.hire("dealer")
    table.dealer.post(table / "sign-on")
    return table


def seat_player(table, seat, amount, deposit=1000):
    """Seat a new player, who buys in from their account."""
    player = table.floor.player(deposit)
    table.dealer.post(table / "seats", seat=seat, amount=amount, card=player.card, pin=PIN)
    return player


def sheet(name, day=None):
    sealing.seal_backlog()
    return reporting.report(name, day or days.today(), day or days.today())


def start_of_a_day(wait):
    """Move on to the start of a gaming day, so that a test's hours all fall within it."""
    wait((days.end_of(days.today()) - timezone.now()).total_seconds())
