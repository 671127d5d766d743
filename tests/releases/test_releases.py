import gzip
import json
import sys
import tomllib
from pathlib import Path

import psycopg
import pytest

from casino.embedded.data_dir import DataDir
from tests.releases import KEYS
from tests.support import contract
from tests.support.floor import PIN, Caller, Felt, Floor
from tests.support.service import CASINO, ROOT, Service, casino, free_port, json_lines

MANAGE = ROOT / "manage.py"
_HIRE_LONG_AGO = """
from audit.actors import SYSTEM, Role
from audit.identity.staff import add_staff
from casino.demo.history import a_week_ago
with a_week_ago():
    for name in ("ana", "ben"):
        add_staff(SYSTEM, name, Role.SUPERVISOR, "a password")
"""


@pytest.fixture(
    params=sorted(known.parent for known in Path(__file__).parent.glob("*/known.json")),
    ids=lambda folder: folder.name,
)
def release(request):
    return request.param


@pytest.fixture
def known(release):
    return json.loads((release / "known.json").read_text())


def hands_in(release):
    return len(tomllib.loads((release / "hands.phhs").read_text()))


def holds(now, then):
    """Whether an answer still has all that it had. Fields may have been added."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_an_old_export_verifies(release, known):
    done = casino("verify", release / "export.jsonl", "--public-key", known["public_key"], "--json")
    (report,) = json_lines(done)
    assert report["faults"] == []
    assert (report["entries"], report["hands"]) == (known["entries"], hands_in(release))


def test_old_hand_files_replay(release, known):
    done = casino("replay", release / "hands.phhs", "--json")
    lines = json_lines(done)
    assert [line["status"] for line in lines] == ["settled"] * hands_in(release)
    differing = [line["differs"] for line in lines if "differs" in line]
    assert len(differing) == ("lowball" in known)  # Its A-5-4-3-2 was paid as a straight.
    assert all("under version 1 of the rules" in each for each in differing)


def test_verify_lists_an_old_hand_that_todays_rules_would_pay_otherwise():
    release = Path(__file__).parent / "2"
    done = casino("verify", release / "export.jsonl", "--json")
    (report,) = json_lines(done)
    seats = [{"seat": 1, "paid": -2, "due": 2}, {"seat": 2, "paid": 2, "due": -2}]
    assert (done.returncode, report["paid_otherwise"]) == (0, [{"hand": 1, "seats": seats}])
    assert any("would pay seat 1 $0.04 more" in note for note in report["notes"])


def test_every_route_field_and_code_is_still_there(release):
    then = json.loads(gzip.decompress((release / "schema.json.gz").read_bytes()))
    now = contract.plain_schema()
    for path, operations in then["paths"].items():
        for method, old in operations.items():
            new = now["paths"][path][method]
            assert new["operationId"] == old["operationId"]
            asked = [{each["name"] for each in o.get("parameters", ())} for o in (old, new)]
            assert asked[0] <= asked[1], path
            for status, answer in old["responses"].items():
                codes = answer["description"].split("`")[1::2]
                assert all(code in new["responses"][status]["description"] for code in codes), path
    for name, old in then["components"]["schemas"].items():
        new = now["components"]["schemas"][name]
        for part in ("properties", "enum"):
            assert {*old.get(part, ())} <= {*new.get(part, ())}, name
        newly_required = {*new.get("required", ())} - {*old.get("required", ())}
        assert not newly_required or name not in _bodies(then), name


def _bodies(schema):
    operations = (each for path in schema["paths"].values() for each in path.values())
    bodies = (each["requestBody"]["content"] for each in operations if "requestBody" in each)
    return {body["application/json"]["schema"]["$ref"].rpartition("/")[2] for body in bodies}


@pytest.mark.slow
def test_an_old_database_migrates_and_its_hand_plays_on(release, known, tmp_path):
    restore = ("restore", release, "--keep-hands", "--data-dir", tmp_path / "data")
    assert casino(*restore, **KEYS).returncode == 0
    with Service(tmp_path, (*CASINO, "up"), **KEYS) as service:
        floor = Floor(service.transport)
        floor.auditor = floor.supervisor = floor.sign_in(*known["auditor"])
        table, (seat, call) = Felt(floor, known["table"]), known["call"]
        for number, (token, card) in known["kiosks"].items():
            kiosk = table.kiosks[int(number)] = Caller(service.transport, token)
            kiosk.post("kiosk/sign-in/", card=card, pin=PIN)
        assert holds(floor.books, known["books"])
        assert holds(table.view(table.kiosks[seat])["hand"], known["answer"]["hand"])
        headers = {"Idempotency-Key": "kept", "Content-Type": "application/json"}
        headers["Authorization"] = f"Bearer {table.kiosks[seat].token}"
        path = f"/api/v1/{table / 'actions'}"
        assert service.http.post(path, json=call, headers=headers).json() == known["answer"]
        after = table.play_hand("check", "call")
        assert sum(seat["stack"] for seat in after["seats"]) + after["hand"]["pot"] == 600
        shuffles = [
            each["entry"]["data"]["shuffle"]
            for each in floor.auditor.get(f"ledger/{after['last_hand']}/")["entries"]
            if each["entry"]["kind"] == "hand.started"
        ]
        assert shuffles == [1]
        hands = floor.auditor.get("ledger/")["results"]
        assert hands
        assert [fault for hand in hands for fault in hand["faults"]] == []
        assert after["next_shuffle"]["commitment"] != after["hand"]["commitment"]
        done = service.casino("verify")
        assert (done.returncode, "as the upgrade found them" in done.stdout) == (0, True)

        with psycopg.connect(host=str(DataDir(service.data).socket_dir), user="casino") as owner:
            owner.execute("UPDATE payouts_player SET loss_limit = 77")
            owner.execute("DELETE FROM django_migrations WHERE name = '0002_vouch_for_rows'")
        assert service.casino("migrate").returncode == 0  # It does not vouch a second time.
        done = service.casino("verify")
        assert (done.returncode, "Its 'loss limit' is 77" in done.stdout) == (1, True)


@pytest.mark.slow
def test_a_hand_in_play_finishes_under_its_own_rules_and_the_next_under_todays(tmp_path):
    release = Path(__file__).parent / "2"
    lowball = json.loads((release / "known.json").read_text())["lowball"]
    restore = ("restore", release, "--keep-hands", "--data-dir", tmp_path / "data")
    assert casino(*restore, **KEYS).returncode == 0
    with Service(tmp_path, (*CASINO, "up"), **KEYS) as service:
        floor = Floor(service.transport)
        table = Felt(floor, lowball["table"], floor.sign_in(*lowball["dealer"]))

        def result(view):
            (pot,) = view["hand"]["result"]["pots"]
            return view["hand"]["rules"], pot["winners"][0]["seat"]

        table.act("show", seat=2, cards="7s7d6c4h2d")
        assert result(table.act("pay")) == (1, 2)

        table.dealer.post(table / "hands")
        table.act("deal_unseen")
        for action in ("call", "check", "stand_pat", "stand_pat", "check", "check"):
            table.act(action)
        table.act("show", seat=1, cards="As5d4c3h2s")
        table.act("show", seat=2, cards="7s7d6c4h2d")
        assert result(table.act("pay")) == (2, 1)
        assert service.casino("verify").returncode == 0


@pytest.mark.long
def test_the_first_releases_hands_are_voided_by_two_supervisors_if_their_key_is_lost(tmp_path):
    release, data = Path(__file__).parent / "1", ("--data-dir", tmp_path)
    keys = KEYS | {"CASINO_CARD_KEY": "another key"}
    assert casino("restore", release, *data, **keys).returncode == 0
    refused = casino("up", "--port", free_port(), *data, **keys)
    assert "run `casino void-hands`" in refused.stderr
    hire = casino("shell", "-c", _HIRE_LONG_AGO, *data, command=(sys.executable, MANAGE), **keys)
    assert hire.returncode == 0, hire.stderr
    void = ("void-hands", "--reason", "Lost.", "--supervisors", "ana", "ben", "--json", *data)
    assert "password is wrong" in casino(*void, typed="a password\na guess\n", **keys).stderr
    done = casino(*void, typed="a password\n" * 2, **keys)
    assert json_lines(done) == [{"voided": [1, 5]}], done.stderr
    verified = casino("verify", *data, **keys)
    assert (verified.returncode, "with their key lost" in verified.stdout) == (0, True)
