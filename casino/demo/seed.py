"""Filling an empty database with the demo."""

import secrets
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from audit import signatures
from audit.actors import STAFF, SYSTEM, Actor, Role
from audit.identity import badges, staff
from audit.log import entries, sealing
from audit.log.journal import SETUP, record
from audit.log.kinds import EntryKind
from audit.models import Staff
from audit.problems import one_transaction
from payouts import cage, jackpots, players
from tables.access import devices
from tables.comps import rates
from tables.gameplay import table_status
from tables.gameplay.advance import advance
from tables.models import Device
from tables.pit import dealers, smallest_chip
from tables.pit.table_setup import create_table
from tables.review import daily
from tables.rules.game import Game
from tables.rules.games import GAMES
from tables.seats import seating
from tables.state.table_state import lock_table

from ..embedded.data_dir import DataDir
from ..embedded.demo_access import REPLAYER, DemoAccess
from ..errors import Failure
from . import history, lobby, promotions, table_bots, tournaments, tracking

REPLAY_TABLE = "Demo replay table"
FIRST_TABLE = "Demo no-limit hold'em"
_PLAYERS = 4
_DEPOSIT = 500_000
_BOT_DEPOSIT = 10_000_000
_STAKES = {"small_blind": 100, "big_blind": 200, "blind": 100, "bring_in": 100}
_ANTES = {"min_ante": 500, "max_ante": 10_000}
_JACKPOT: dict[str, Any] = {
    "name": "Demo jackpot",
    "stake": 100,
    "share": 7100,
    "seed": 1_000_000,
    "four_of_a_kind": 50_000,
    "full_house": 10_000,
    "flush": 5000,
    "approval_above": 120_000,
}
_COMP_RATES: tuple[dict[str, Any], ...] = (
    {"game": "", "least_stake": 0, "per_hour": 100},
    {"game": "NT", "least_stake": 500, "per_hour": 300},
    {"game": "PO", "least_stake": 0, "per_hour": 2500, "share": 2000},
)
_REAL_ROOM = {"straddle": "either", "run_it_twice": True, "chop": True, "bomb_ante": 500}
_HOME_GAMES = ("anaconda", "baseball", "criss-cross", "guts")
_MORE_STAFF = {
    "demo-relief": Role.DEALER,
    "demo-manager": Role.SUPERVISOR,
    REPLAYER: Role.DEALER,
    tracking.RATED_DEALER: Role.DEALER,
}
# The guests that each live table starts with.
_GUESTS = {"caribbean": 7, "NT": 6, "draw": 5, "three-card": 5}
_DEALERS_GAME = "caribbean"  # The demo's dealer is signed on at its live table.


@dataclass(frozen=True)
class DemoPlayer:
    """A demo player's card and PIN, and the id and token of their kiosk."""

    card: str
    pin: str
    device: int
    token: str


class _StaffSecrets(NamedTuple):
    passwords: dict[str, str]
    pins: dict[str, str]


def is_demo() -> bool:
    """Say whether this database was created as the demo."""
    first = entries.at(SETUP, 1)
    return first is not None and first.kind == EntryKind.DEMO_CREATED


def ensure_demo(data: DataDir, url: str) -> DemoAccess:
    """Fill an empty database with the demo, or reuse the demo in it. Save its credentials."""
    with one_transaction():
        if is_demo():
            access = replace(DemoAccess.load(data), url=url)
        elif not entries.is_empty() or Staff.objects.exists():
            raise Failure("This database holds a real record. Give the demo another --data-dir.")
        else:
            access = _seed(url)
        access.save(data)
    return access


def add_player(label: str) -> DemoPlayer:
    """Register a player with money, and enrol a kiosk for them to play at.

    The service itself takes the deposit, so that it does not upset the demo cashier's drawer.
    """
    pin = badges.new_pin()
    player = players.register(SYSTEM, f"Demo {label}", pin)
    cage.deposit(SYSTEM, player.pk, _DEPOSIT)
    name = f"Demo kiosk {player.pk}"
    device, code = devices.add_device(_actor("demo-supervisor"), name, Device.Kind.KIOSK)
    _, token = devices.enrol(code, secrets.token_hex())
    return DemoPlayer(card=player.card, pin=pin, device=device.pk, token=token)


def _actor(username: str) -> Actor:
    return Staff.objects.get(username=username).actor


def _seed(url: str) -> DemoAccess:
    """Create the staff, the tables, a week of history, the players, the bots and tournaments."""
    with history.a_week_ago() as clock:
        record(SETUP, SYSTEM, EntryKind.DEMO_CREATED, {})
        passwords, pins = _hire()
        supervisor = _actor("demo-supervisor")
        actors = {name: _actor(name) for name in passwords}
        jackpot = jackpots.add_jackpot(supervisor, **_JACKPOT).pk
        (request,) = signatures.waiting()
        signatures.sign(actors["demo-manager"], request.pk)
        for rate in _COMP_RATES:
            signatures.sign(actors["demo-manager"], rates.ask_to_set(supervisor, **rate).pk)
        tables = {
            setup["name"]: create_table(supervisor, **setup).pk for setup in _table_setups(jackpot)
        }
        week = history.Week(clock, actors, jackpot)
        week.play()
    sealing.seal_backlog()
    daily.review()
    tracking.open_tables(supervisor, actors["demo-relief"], actors[tracking.RATED_DEALER])
    promotions.open_tables(supervisor, actors["demo-manager"], actors["demo-relief"])
    week.open_drawer()
    lobby.fill_lists(supervisor, actors["demo-relief"])
    for table in tables.values():
        _open(table)
    added = [add_player(f"player {number}") for number in range(1, _PLAYERS + 1)]
    for number in range(1, table_bots.COUNT + 1):
        card = f"{table_bots.CARD_PREFIX}{number}"
        bot = players.register(SYSTEM, f"Demo bot {number}", str(secrets.randbits(39)), card)
        cage.deposit(SYSTEM, bot.pk, _BOT_DEPOSIT)
    tournaments.start_live(supervisor)
    tournaments.keep_a_sit_and_go_open()
    seated = [{"card": each.card, "pin": each.pin, "kiosk": each.token} for each in added]
    return DemoAccess(
        url=url,
        passwords=passwords,
        players=seated,
        tables=tables,
        pins=pins,
        secret=secrets.token_hex(16),
    )


def _hire() -> _StaffSecrets:
    """Add the demo's staff, and return their passwords and PINs."""
    roles = {f"demo-{role}": role for role in STAFF} | _MORE_STAFF
    passwords = {name: secrets.token_urlsafe(9) for name in roles}
    pins = {}
    for name, role in roles.items():
        member = staff.add_staff(SYSTEM, name, role, passwords[name])
        if role in (Role.DEALER, Role.SUPERVISOR) and name != REPLAYER:
            pins[name] = badges.new_pin()
            badges.set_badge(SYSTEM, member.pk, name, pins[name])
    return _StaffSecrets(passwords, pins)


def _game_setup(game: Game) -> dict[str, Any]:
    """Choose a game's stakes and house options, as arguments of ``create_table``."""
    stakes = {name: amount for name, amount in (_STAKES | _ANTES).items() if name in game.stakes}
    has_blinds = "blind" in stakes or "big_blind" in stakes
    if "ante" in game.stakes and not has_blinds:
        stakes["ante"] = 25 if "bring_in" in stakes else 100
    house: dict[str, Any] = {"point": 500} if game.has_option("point") else {}
    setup = {"game": game.code, "stakes": stakes, "house": house}
    house["chip"] = smallest_chip.propose([setup], [_JACKPOT["stake"]])
    if game.code == "NT":
        house.update(_REAL_ROOM)
    return setup


def _table_name(game: Game, prefix: str = "") -> str:
    """Name a table after its game, keeping the capital of a proper noun."""
    name = game.name
    if name.split()[0] not in ("Caribbean", "Chinese", "Criss-Cross", "Omaha", "Three"):
        name = name[0].lower() + name[1:]
    return f"Demo {prefix}{name}"


def _table_setups(jackpot: int) -> list[dict[str, Any]]:
    """List the arguments of ``create_table`` for each of the demo's tables."""
    tables: list[dict[str, Any]] = []
    for game in GAMES.values():
        pause = 0 if game.banked else 6
        setup = {"name": _table_name(game), "kind": "electronic", "pause_seconds": pause}
        tables.append(setup | _game_setup(game))
    first, *more = (_game_setup(GAMES[code]) for code in _HOME_GAMES)
    mixed = {"name": "Demo dealer's choice", "kind": "electronic", "mix": "choice"}
    tables.append(mixed | first | {"more_games": more})
    for code in _GUESTS:
        game = GAMES[code]
        tables.append({"name": _table_name(game, "live "), "kind": "live"} | _game_setup(game))
    tables.append({"name": REPLAY_TABLE, "kind": "live"} | _game_setup(GAMES["NT"]) | {"house": {}})
    for table in tables:
        bank = GAMES[table["game"]].bank
        if bank and bank.progressive:
            table["jackpot"] = jackpot
    return tables


def _open(table: int) -> None:
    """Open a table, with guests if it is live. The replay table only gets its dealer."""
    state = lock_table(table, _actor("demo-supervisor"))
    if state.table.name == REPLAY_TABLE:
        dealers.sign_on(state, _actor(REPLAYER).staff)
    else:
        table_status.open_table(state)
    if state.table.is_live and state.table.name != REPLAY_TABLE:
        stays = state.game.code == _DEALERS_GAME
        state.act_as(_actor("demo-dealer" if stays else "demo-relief"))
        dealers.sign_on(state)
        for _ in range(_GUESTS[state.game.code]):
            seating.sit_down(state, seating.Payment(20_000, seating.CASH))
        if not stays:
            dealers.sign_off(state)
    advance(state)
