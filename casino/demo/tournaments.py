"""The demo's tournaments: a live one that is running, and a sit and go against its bots."""

from contextlib import suppress
from dataclasses import replace

from audit.actors import SYSTEM, Actor, Role
from audit.models import Staff
from audit.problems import Refusal, one_transaction
from payouts import cage, players
from payouts.models import Player
from tables.models import Tournament
from tables.rules.games import GAMES
from tables.rules.tournaments.levels import usual_levels
from tables.tournaments import clock, entries, setup
from tables.tournaments.checks import complete_terms
from tables.tournaments.running import at_tournament

from . import table_bots

SIT_AND_GO = "Demo sit and go"
ENTRANTS_PIN = "2468"
_ENTRANTS = 11
_DEPOSIT = 50_000
_LIVE = {
    "game": "NT",
    "kind": "live",
    "seats": 6,
    "most_players": 18,
    "entry": 8000,
    "fee": 1000,
    "bounty": 1000,
    "rounding": 100,
    "late_entry_until": 2,
    "re_entry_until": 2,
}
_WITH_BOTS = {
    "game": "NT",
    "kind": "electronic",
    "seats": 6,
    "most_players": table_bots.COUNT + 1,
    "chips": 3000,
    "entry": 1000,
    "fee": 100,
}
_SIT_AND_GO_LEVEL_SECONDS = 120


def start_live(supervisor: Actor) -> None:
    """Start a live tournament of two tables, and keep its terms as a template."""
    terms = complete_terms(_LIVE)
    setup.save_template(supervisor, "Demo bounty", terms)
    number = setup.create(supervisor, "Demo bounty", terms).pk
    for entrant in range(1, _ENTRANTS + 1):
        card = f"DEMO-ENTRANT-{entrant}"
        player = players.register(SYSTEM, f"Demo entrant {entrant}", ENTRANTS_PIN, card)
        cage.deposit(SYSTEM, player.pk, _DEPOSIT)
        _enter(number, player.pk)
    with at_tournament(number, supervisor) as state:
        clock.start(state)


def keep_a_sit_and_go_open() -> None:
    """See that there is a tournament which the bots have entered, and which needs one player."""
    if Tournament.objects.filter(name=SIT_AND_GO, status=Tournament.Status.REGISTERING).exists():
        return
    levels = usual_levels(GAMES["NT"], _SIT_AND_GO_LEVEL_SECONDS)
    terms = replace(complete_terms(_WITH_BOTS), levels=levels)
    bots = Player.objects.filter(card__startswith=table_bots.CARD_PREFIX).order_by("pk")
    with suppress(Refusal), one_transaction():  # Another thread may be doing the same.
        supervisor = Staff.objects.get(username="demo-supervisor").actor
        number = setup.create(supervisor, SIT_AND_GO, terms).pk
        for bot in bots:
            _enter(number, bot.pk)


def _enter(number: int, player: int) -> None:
    with at_tournament(number, Actor(Role.PLAYER, player=player)) as state:
        entries.enter(state, player, entries.Paying())
