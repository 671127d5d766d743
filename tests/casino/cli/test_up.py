import json
import os
import shutil
import signal
import subprocess
import sys
from urllib.parse import quote

import psycopg
import pytest

from tests.support.service import CASINO, ROOT, Service, casino, eventually, free_port


def is_gone(pid):
    listed = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return listed.stdout.strip()[:1] in ("", "Z")


def test_a_busy_port_is_explained(demo, tmp_path):
    finished = casino("up", "--port", demo.port, "--data-dir", tmp_path)
    assert finished.returncode == 2
    assert f"port {demo.port}: Address already in use" in finished.stderr


def test_one_data_directory_runs_one_service(demo):
    assert "Another casino command is running" in demo.casino("up", "--port", free_port()).stderr


def test_a_missing_program_is_explained(tmp_path):
    arguments = ("up", "--port", free_port(), "--data-dir", tmp_path)
    finished = casino(*arguments, CASINO_POSTGRES_BIN=str(tmp_path))
    assert finished.returncode == 2
    assert "postgres and initdb of PostgreSQL 15 or later" in finished.stderr


def test_the_api_docs_are_served_with_no_outside_address(demo):
    page = demo.http.get("/", follow_redirects=True)
    assert "swagger-ui" in page.text
    assert "//" not in page.text.replace("//www.w3.org", "")
    asset = "/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
    assert all(demo.http.get(path).is_success for path in (asset, "/api/v1/schema/", "/healthz"))


@pytest.mark.long
def test_children_are_restarted_then_stopped_and_the_data_is_kept(tmp_path):
    with Service(tmp_path) as service:
        table = service.floor.electronic(clock_seconds=3600)
        table.act("raise", amount=9)
        guts = service.floor.electronic(2, "guts", clock_seconds=3600)
        guts.play_hand("out")
        for word in ("granian", "clocks", "chores", "beat", "postgres -D"):
            pid = service.child(word)
            os.kill(pid, signal.SIGKILL)
            eventually(lambda pid=pid: len(set(service.children().values()) - {pid}) == 5)
        eventually(service.is_ready)
        # Only a working beat, broker and worker can time these players out.
        quick = eventually(lambda: _quick_table(service))
        eventually(lambda: quick.view()["last_hand"])
        before, pids = table.view()["hand"], service.children().values()
    assert (service.process.returncode, all(map(is_gone, pids))) == (0, True)
    assert service.casino("verify").returncode == 0
    restart = ("up", "--port", service.port, "--data-dir", service.data)
    assert "another CASINO_CARD_KEY" in casino(*restart, CASINO_CARD_KEY="wrong").stderr

    with Service(tmp_path) as service:
        assert service.floor.supervisor.get(f"tables/{table.id}/")["hand"] == before
        assert service.floor.supervisor.get(f"tables/{guts.id}/")["carried"] == 2
        pids = service.children().values()
        service.process.kill()
        eventually(lambda: all(map(is_gone, pids)))


def _quick_table(service):
    try:
        return service.floor.electronic(2, clock_seconds=1, time_bank_seconds=0)
    except AssertionError:
        return None  # A web process that is still reconnecting answers 503.


@pytest.mark.long
def test_a_real_database_is_never_a_demo(tmp_path, demo):
    with Service(tmp_path, (*CASINO, "up")) as service:
        added = service.casino("staff", "first-supervisor", "--add", "supervisor", "--json")
        supervisor = service.floor.sign_in(**json.loads(added.stdout))
        assert supervisor.get("tables/")["results"] == []
        access = json.loads((demo.data / "demo.json").read_text()) | {"url": service.url}
        (service.data / "demo.json").write_text(json.dumps(access))
        assert "is not a demo" in service.casino("simulate", "--game", "NT").stderr
    assert "holds a real record" in service.casino("up", "--demo", "--port", service.port).stderr


@pytest.mark.long
def test_it_runs_on_an_outside_database_whatever_the_password(postgres, tmp_path):
    socket = quote(str(postgres.socket_dir), safe="")
    with psycopg.connect(host=str(postgres.socket_dir), user="casino", autocommit=True) as admin:
        admin.execute("CREATE DATABASE outside")
    password = quote("p@s s/w#'d", safe="")
    with Service(
        tmp_path, DATABASE_URL=f"postgres://casino:{password}@{socket}/outside"
    ) as service:
        assert service.is_ready()
        assert not (service.data / "postgres").exists()
    finished = casino("verify", DATABASE_URL=f"postgres://casino@{socket}/missing")
    assert (finished.returncode, "The database does not answer" in finished.stderr) == (2, True)


@pytest.mark.long
def test_an_install_from_git_runs_outside_the_checkout(tmp_path):
    """pip builds a wheel from the clone, so this covers the wheel too."""
    source, target = tmp_path / "source", tmp_path / "installed"
    unwanted = shutil.ignore_patterns(".git", ".venv", ".*_cache", "__pycache__")
    shutil.copytree(ROOT, source, ignore=unwanted)
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "Test"]):
        subprocess.run(["git", *arguments], cwd=source, check=True, capture_output=True)
    install = ["pip", "install", "-qq", "--no-deps", "--target", target, f"git+file://{source}"]
    subprocess.run([sys.executable, "-m", *install], check=True)
    shutil.rmtree(source)

    # -S keeps the checkout's own editable install out of reach; the dependencies stay in reach.
    path = os.pathsep.join([str(target), *(p for p in sys.path if p.endswith("site-packages"))])
    command = (sys.executable, "-S", target / "bin" / "casino", "up", "--demo")
    with Service(tmp_path, command, PYTHONPATH=path) as service:
        assert service.floor.electronic().play_hand("fold")["last_hand"]
