"""Filling an empty database with the demo."""

import secrets
from dataclasses import replace
from typing import Any

from audit import staff
from audit.actors import STAFF, SYSTEM, Actor, Role
from audit.journal import SETUP, record
from audit.models import Entry, Staff
from audit.problems import one_transaction
from payouts import cage, players
from tables import devices, floor, flow
from tables.desk import lock_table
from tables.models import Device
from tables.setup import create_table

from ..embedded.data_dir import DataDir
from ..errors import Failure
from .access import REPLAYER, DemoAccess

MARKER = "demo.created"
REPLAY_TABLE = "Demo replay table"
_PLAYERS, _DEPOSIT = 4, 500_000
_BLINDS = {"small_blind": 100, "big_blind": 200}
_ANTES = {"min_ante": 500, "max_ante": 10_000}
_TABLES: dict[str, dict[str, Any]] = {
    "Demo Caribbean": {
        "kind": "electronic",
        "game": "caribbean",
        "stakes": _ANTES,
        "pause_seconds": 0,
    },
    "Demo no-limit hold'em": {"kind": "electronic", "game": "NT", "stakes": _BLINDS},
    "Demo limit hold'em": {"kind": "electronic", "game": "FT", "stakes": _BLINDS},
    "Demo five-card draw": {"kind": "electronic", "game": "draw", "stakes": {"blind": 100}},
    "Demo dealer's choice": {
        "kind": "electronic",
        "game": "anaconda",
        "stakes": {"ante": 100},
        "mix": "choice",
        "more_games": [
            {"game": game, "stakes": {"ante": 100}} for game in ("baseball", "criss-cross", "guts")
        ],
    },
    "Demo live Caribbean": {"kind": "live", "game": "caribbean", "stakes": _ANTES},
    "Demo live hold'em": {"kind": "live", "game": "NT", "stakes": _BLINDS},
    REPLAY_TABLE: {"kind": "live", "game": "NT", "stakes": _BLINDS},
}


def is_demo() -> bool:
    return Entry.objects.filter(chain=SETUP, seq=1, kind=MARKER).exists()


def ensure_demo(data: DataDir, url: str) -> DemoAccess:
    with one_transaction():
        if is_demo():
            access = replace(DemoAccess.load(data), url=url)
        elif Entry.objects.exists() or Staff.objects.exists():
            raise Failure("This database holds a real record. Give the demo another --data-dir.")
        else:
            access = _seed(url)
        access.save(data)
    return access


def _seed(url: str) -> DemoAccess:
    record(SETUP, SYSTEM, MARKER, {})
    roles = {f"demo-{role}": role for role in STAFF} | {REPLAYER: Role.DEALER}
    passwords = {name: secrets.token_urlsafe(9) for name in roles}
    actors = {
        name: staff.add_staff(SYSTEM, name, role, passwords[name]).actor
        for name, role in roles.items()
    }
    supervisor, tables = actors["demo-supervisor"], {}
    for name, setup in _TABLES.items():
        tables[name] = create_table(supervisor, name=name, **setup).pk
        desk = lock_table(tables[name], supervisor)
        if name == REPLAY_TABLE:
            floor.sign_on(desk, actors[REPLAYER].staff)
        else:
            floor.open_table(desk)
        flow.advance(desk)
    seated = [_player(n, actors["demo-cashier"], supervisor) for n in range(1, _PLAYERS + 1)]
    return DemoAccess(url, passwords, seated, tables)


def _player(number: int, cashier: Actor, supervisor: Actor) -> dict[str, str]:
    pin = f"{secrets.randbelow(10**4):04}"
    player = players.register(cashier, f"Demo player {number}", pin)
    cage.deposit(cashier, player.pk, _DEPOSIT)
    _, code = devices.add_device(supervisor, f"Demo kiosk {number}", Device.Kind.KIOSK)
    _, token = devices.enrol(code, secrets.token_hex())
    return {"card": player.card, "pin": pin, "kiosk": token}
