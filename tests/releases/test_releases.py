import gzip
import json
import tomllib
from pathlib import Path

import pytest

from tests.releases import KEYS
from tests.support import contract
from tests.support.floor import PIN, Caller, Felt, Floor
from tests.support.service import CASINO, Service, casino, json_lines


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


def test_old_hand_files_replay(release):
    done = casino("replay", release / "hands.phhs", "--json")
    assert (done.returncode, len(json_lines(done))) == (0, hands_in(release))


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
    assert casino("restore", release, "--data-dir", tmp_path / "data", **KEYS).returncode == 0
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
        assert sum(table.play_hand("check", "call")["seats"][n]["stack"] for n in range(3)) == 597
        assert service.casino("verify").returncode == 0
