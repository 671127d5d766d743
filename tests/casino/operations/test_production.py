import json
import re
import subprocess
import sys
from urllib.parse import quote

import psycopg
import pytest

from audit.log import checkpoints
from casino.operations.verification import verify
from tests.support.floor import PIN
from tests.support.forgery import sign
from tests.support.service import CASINO, ROOT, Service, casino, environment, eventually


@pytest.fixture
def production(tmp_path):
    keys = json.loads(casino("keys", "--new", "--json").stdout)
    return keys | {
        "CASINO_PRODUCTION": "true",
        "CASINO_DATA_DIR": str(tmp_path / "unused"),
        "CASINO_ALLOWED_HOSTS": "127.0.0.1",
        "CASINO_CHECKPOINT_DIR": str(tmp_path / "checkpoints"),
        "DATABASE_URL": "postgres://casino@%2Fnowhere/casino",
    }


def test_the_deployment_check_is_clean(production):
    check = [sys.executable, ROOT / "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    done = subprocess.run(check, env=environment(**production), capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"CASINO_PIN_KEY": ""}, "Production needs CASINO_PIN_KEY"),
        ({"CASINO_CARD_KEY": "short"}, "50 characters or more"),
        ({"CASINO_DEMO": "true"}, "cannot be the demo"),
    ],
)
def test_production_refuses_to_start_without_its_secrets(production, change, said):
    done = casino("serve", "web", **production | change)
    assert (done.returncode, said in done.stderr) == (2, True)


def test_production_refuses_a_database_with_demo_accounts(production, floor, postgres):
    floor.hire("dealer")
    url = f"postgres://casino@{quote(str(postgres.socket_dir), safe='')}/casino"
    assert (
        "has demo accounts" in casino("serve", "web", **production | {"DATABASE_URL": url}).stderr
    )


@pytest.mark.slow
def test_the_service_runs_under_a_role_that_cannot_change_the_record(postgres, tmp_path):
    host = str(postgres.socket_dir)
    with psycopg.connect(host=host, user="casino", autocommit=True) as admin:
        for statement in ("ROLE keeper LOGIN", "ROLE service LOGIN", "DATABASE kept OWNER keeper"):
            admin.execute(f"CREATE {statement}")
    owner, limited = (
        f"postgres://{role}@{quote(host, safe='')}/kept" for role in ("keeper", "service")
    )
    assert (
        "neither a superuser"
        in casino("migrate", "--service-role", "casino", DATABASE_URL=owner).stderr
    )
    assert casino("migrate", "--service-role", "service", DATABASE_URL=owner).returncode == 0
    with Service(tmp_path, DATABASE_URL=limited, CASINO_JSON_LOGS="true") as service:
        floor = service.floor
        table = floor.electronic(2, clock_seconds=1, time_bank_seconds=0)
        hand = eventually(lambda: table.view()["last_hand"])
        floor.auditor.post("disputes/", hand=hand, statement="A complaint.")
        reply = floor.auditor.send("get", "me/", headers={"X-Request-ID": "from-the-proxy"})
        eventually(lambda: floor.auditor.get("checkpoints/")["results"])
        assert service.casino("verify").returncode == 0
        elsewhere = {"DATABASE_URL": limited, "CASINO_ARCHIVE_DIR": str(tmp_path)}
        refused = casino(
            "archive", "--before", "2999-01-01", "--data-dir", service.data, **elsewhere
        )
        assert "Only the database's owner" in refused.stderr
        backup = service.casino("backup", "--output", tmp_path / "backup")
        assert (backup.returncode, backup.stderr) == (0, "")
    again = casino("migrate", "--service-role", "service", DATABASE_URL=owner)
    assert (again.returncode, again.stderr) == (0, "")  # Now that the service has made its queues.
    lines = [json.loads(line) for line in service.output.splitlines() if line.startswith("{")]
    (line,) = (line for line in lines if line["request_id"] == reply.headers["X-Request-ID"])
    assert (line["request_id"], line["route"], line["status"]) == (
        "from-the-proxy",
        "api/v1/me/",
        200,
    )
    # On a busy machine, beat warns of workers that are slow to start.
    assert {line["level"] for line in lines if line["logger"] != "casino.scheduler"} == {"INFO"}
    assert not any(
        secret in service.output for secret in (floor.auditor.token, floor.auditor.password)
    )
    with psycopg.connect(host=host, user="service", dbname="kept", autocommit=True) as connection:
        for statement in (
            "UPDATE audit_entry SET kind = ''",
            "DELETE FROM audit_entry",
            "DELETE FROM audit_seal",
            "INSERT INTO audit_archive VALUES (256, 1, '', 0, '')",
            "DELETE FROM payouts_leg",
            "UPDATE payouts_account SET balance = 1",
            "ALTER TABLE audit_entry DISABLE TRIGGER append_only",
            "SET session_replication_role = replica",
        ):
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                connection.execute(statement)


def test_metrics_give_latency_lateness_and_the_backlog(demo):
    table = demo.floor.electronic(2, clock_seconds=1, time_bank_seconds=0)
    demo.floor.electronic(2).act("fold")
    eventually(lambda: table.view()["last_hand"])
    counted = r"(?s)casino_action_seconds_count [1-9].*casino_clock_lateness_seconds_count [1-9]"
    text = eventually(lambda: re.search(counted, demo.http.get("/metrics").text)).string
    assert re.search(r"^casino_unsealed_entries \d", text, re.MULTILINE)


def test_after_a_rotation_all_that_the_old_keys_made_still_works(settings, floor):
    table = floor.electronic(2)
    turn, player = table.turn, table.kiosks[1]
    call = (table / "actions", {"turn": turn["id"], "action": "call"}, "once")
    first = table.kiosks[turn["seat"]].send("post", *call).ok()
    sign()
    settings.RETIRED_PUBLIC_KEYS = [str(checkpoints.signer().public)]
    settings.OLD_CARD_KEYS, settings.OLD_PIN_KEYS = [settings.CARD_KEY], [settings.PIN_KEY]
    settings.CARD_KEY, settings.PIN_KEY, settings.SIGNING_KEY = "new card", "new PIN", "new signing"
    assert table.kiosks[turn["seat"]].send("post", *call).ok() == first
    player.post("kiosk/sign-in/", card=player.card, pin=PIN)
    table.act("check")

    settings.OLD_CARD_KEYS = settings.OLD_PIN_KEYS = []  # What was used since has moved on.
    player.post("kiosk/sign-in/", card=player.card, pin=PIN)
    table.act("check")
    assert sign().is_signed_by([checkpoints.signer().public])
    assert verify().faults == []


@pytest.mark.long
def test_a_backup_restores_with_its_keys_and_a_loss_stops_signing_until_it_is_logged(tmp_path):
    old, new, backup = tmp_path / "old", tmp_path / "new", tmp_path / "backup"
    for directory in (old, new):
        directory.mkdir()
    with Service(old) as service:
        table = service.floor.electronic(clock_seconds=3600)
        kiosk, view = table.kiosks[1], table.view(table.kiosks[1])
        for name in ("card", "signing"):
            assert service.casino("keys", "--rotate", name).returncode == 0
        assert service.casino("backup", "--output", backup).returncode == 0
        assert "not empty" in service.casino("restore", backup).stderr
        table.play_hand("fold")
        service.casino("export", "--output", tmp_path / "signed.jsonl")

    old_checkpoints = {"CASINO_CHECKPOINT_DIR": str(old / "data" / "checkpoints")}
    assert casino("restore", backup, "--data-dir", new / "data").returncode == 0
    with Service(new, (*CASINO, "up"), **old_checkpoints) as service:
        kiosk.transport = service.transport
        assert f"Hands made void by the restore: {view['hand']['number']}." in service.output
        again = kiosk.get(f"tables/{table.id}/")
        assert again["last_hand"] == view["hand"]["number"]
        assert again["hand"]["commitment"] != view["next_shuffle"]["commitment"]
        eventually(
            lambda: re.search(r"(?m)^casino_alarms [1-9]", service.http.get("/metrics").text)
        )
        broken = service.casino("verify")
        assert broken.returncode == 1
        assert re.search(r"BROKEN positions \d+ to \d+: .*signed", broken.stdout)
        assert service.casino("log-loss", "--reason", "Restored from a backup.").returncode == 0
        assert "signed entries were lost" in service.casino("verify").stdout
        assert service.casino("verify").returncode == 0
