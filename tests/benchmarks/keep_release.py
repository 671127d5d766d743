"""Play a little of everything, and keep a backup, an export, a hand file and the interfaces."""

import gzip
import json
import sys
import tempfile
from pathlib import Path

from tests import releases
from tests.support.floor import BLINDS, Floor
from tests.support.python_names import public_names
from tests.support.service import CASINO, Service


class RealFloor(Floor):
    def __init__(self, service):
        super().__init__(service.transport)
        self.service, self.passwords = service, {}

    def hire(self, role):
        name = f"demo-{role}-{len(self.passwords) + 1}"
        added = self.service.casino("staff", name, "--add", role, "--json")
        self.passwords[name] = json.loads(added.stdout)["password"]
        return self.sign_in(name, self.passwords[name])


def deal_a_wheel_against_a_pair(table):
    """Play live deuce-to-seven until seat 1 has shown A-5-4-3-2, and seat 2 has yet to show."""
    table.dealer.post(table / "hands", button=2)
    table.act("deal_unseen")
    for action in ("call", "check", "stand_pat", "stand_pat", "check", "check"):
        table.act(action)
    table.act("show", seat=1, cards="As5d4c3h2s")


def play_lowball(floor):
    """Pay one such hand, and leave a second in play."""
    table = floor.live(2, "N2L1D", stakes=BLINDS)
    deal_a_wheel_against_a_pair(table)
    table.act("show", seat=2, cards="7s7d6c4h2d")
    paid = table.act("pay")["last_hand"]
    deal_a_wheel_against_a_pair(table)
    dealer = [table.dealer.username, table.dealer.password]
    return {"table": table.id, "dealer": dealer, "paid": paid}


def play(floor):
    """Return what a test needs to carry on with the hands that are left in play."""
    lowball = play_lowball(floor)
    floor.electronic(2, "F7S", stakes={"ante": 1, "bring_in": 1, "small_bet": 2, "big_bet": 4})
    jackpot = floor.jackpot()
    pit = floor.live(1, "caribbean", stack=100, jackpot=jackpot)
    pit.caribbean("2c2d7h9cQd", {1: "AsKsQsJsTs"})
    live = floor.live(2)
    live.all_in_for_a_flush(all_in=200)
    live.dealer.post(live / "undo", turn=live.turn["id"])
    live.act("show", seat=2, cards="KsKd")
    hand = live.act("pay")["last_hand"]
    floor.auditor.post("disputes/", hand=hand, seat=1, statement="The nine was a heart.")
    table = floor.electronic(3, clock_seconds=3600)
    table.play_hand("check", "call")
    turn = table.turn
    kiosk, call = table.kiosks[turn["seat"]], {"turn": turn["id"], "action": "call"}
    return {
        "lowball": lowball,
        "table": table.id,
        "kiosks": {seat: [each.token, each.card] for seat, each in table.kiosks.items()},
        "call": [turn["seat"], call],
        "answer": kiosk.send("post", table / "actions", call, key="kept").ok(),
        "books": floor.books,
        "auditor": [floor.auditor.username, floor.auditor.password],
    }


def main(name):
    folder = Path(releases.__file__).with_name(name)
    with (
        tempfile.TemporaryDirectory() as scratch,
        Service(Path(scratch), (*CASINO, "up"), **releases.KEYS) as service,
    ):
        floor = RealFloor(service)
        known = play(floor)
        export = Path(scratch) / "export.jsonl"
        known |= json.loads(service.casino("export", "--output", export, "--json").stdout)
        assert service.casino("backup", "--output", folder).returncode == 0
        (folder / "keys.json").unlink()
        (folder / "export.jsonl").write_bytes(export.read_bytes())
        hands = floor.auditor.send("get", "ledger/export/?form=phhs").ok()
        (folder / "hands.phhs").write_text(hands)
        schema = service.http.get("/api/v1/schema/?format=json").content
        (folder / "schema.json.gz").write_bytes(gzip.compress(schema, mtime=0))
        (folder / "known.json").write_text(json.dumps(known) + "\n")
    names = json.dumps(public_names()).encode()
    (folder / "python.json.gz").write_bytes(gzip.compress(names, mtime=0))


if __name__ == "__main__":
    main(sys.argv[1])
