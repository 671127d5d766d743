"""A drill of the deployment files. It needs nginx, redis-server, pgbouncer and openssl."""

import json
from concurrent.futures import ThreadPoolExecutor

import psycopg

from audit.api.schema import PROBLEM_JSON, ProblemDetails, problem_type
from audit.problems import TOO_LARGE, TOO_MANY, UNAVAILABLE
from casino.cli.django_setup import django_ready
from casino.embedded.data_dir import DataDir
from tests.benchmarks import DIRECTORY
from tests.support.deployment import ORIGIN, deployed
from tests.support.service import CASINO, casino, eventually


def a_stream_passes_the_proxy_at_once(room, table):
    headers = {"Authorization": f"Bearer {room.auditor.token}"}
    with room.http.stream("GET", f"/api/v1/tables/{table.id}/events/", headers=headers) as stream:
        assert "event: table" in stream.iter_lines()


def check_problem(response, problem):
    """It is the service's own form of that problem, and a page on another origin can read it."""
    assert response.headers["Content-Type"] == PROBLEM_JSON
    said = ProblemDetails.model_validate_json(response.content)
    assert (said.code, said.type) == (problem.code, problem_type(problem))
    assert response.status_code == said.status == problem.status
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert "Retry-After" in response.headers["Access-Control-Expose-Headers"]
    assert ("Retry-After" in response.headers) == (problem is not TOO_LARGE)


def nginx_refuses_with_problems(room):
    large = b" " * (2**20 + 1)
    check_problem(room.http.post("/api/v1/players/", content=large), TOO_LARGE)
    page = room.http.post("/admin/login/", content=large, headers={"Accept": "text/html"})
    assert (page.status_code, page.text.partition(".")[0]) == (413, TOO_LARGE.title)

    path = "/api/v1/staff/sign-in/"
    with ThreadPoolExecutor(16) as pool:
        answers = list(pool.map(lambda _: room.http.post(path, json={}), range(600)))
    check_problem(next(each for each in answers if each.status_code == 429), TOO_MANY)
    preflight = {"Origin": ORIGIN, "Access-Control-Request-Method": "POST"}
    assert all(room.http.options(path, headers=preflight).is_success for _ in range(100))


def the_default_broker_passes_pgbouncer(room):
    room.stop("redis")
    room.env["CELERY_BROKER_URL"] = ""
    for name in ("clocks", "chores", "beat"):
        room.processes[name].kill()
        room.processes[name].wait()
        room.start(name, *CASINO, "serve", name)
    timed = room.electronic(2, clock_seconds=1, time_bank_seconds=0)
    eventually(lambda: timed.view()["last_hand"])


def the_runbooks_restore_works(room, socket_dir):
    """Its steps 2 to 6, from a backup that the service's role took."""
    with psycopg.connect(host=str(socket_dir), user="casino", autocommit=True) as admin:
        admin.execute("CREATE DATABASE casino_live_again OWNER casino_live_owner")
    owner = room.owner["DATABASE_URL"] + "_again"
    service = owner.replace("casino_live_owner", "casino_live")
    for url, *command in (
        (owner, "restore", DIRECTORY / "backup"),
        (owner, "migrate", "--service-role", "casino_live"),
        (service, "log-loss", "--reason", "Restored."),
        (service, "verify"),
    ):
        done = casino(*command, **room.env | {"DATABASE_URL": url})
        assert done.returncode == 0, (command, done.stdout, done.stderr)


def main():
    data = DataDir.from_environment()
    with django_ready(data), deployed(DIRECTORY, data.socket_dir) as room:
        plain = room.http.get(f"http://127.0.0.1:{room.ports[80]}/admin/")
        assert plain.headers["Location"].startswith("https://")
        page = room.http.get("/admin/login/")
        assert "Secure" in page.headers["Set-Cookie"]
        assert "Strict-Transport-Security" in page.headers
        assert room.http.get("/metrics").status_code == 404

        timed = room.electronic(2, clock_seconds=1, time_bank_seconds=0)
        eventually(lambda: timed.view()["last_hand"])  # Its clocks ran through Redis.
        table = room.electronic(3, pause_seconds=0)
        a_stream_passes_the_proxy_at_once(room, table)
        for _ in range(5):
            table.play_hand("check", "call")
        served = [(DIRECTORY / f"{n}.out").read_text().count("actions/") for n in (8001, 8002)]
        assert all(served)
        backup = casino("backup", "--output", DIRECTORY / "backup", **room.env)
        assert backup.returncode == 0, backup.stderr
        the_default_broker_passes_pgbouncer(room)
        nginx_refuses_with_problems(room)

        room.stop(8001)
        for _ in range(5):
            table.play_hand("check", "call")
        room.stop(8002)
        check_problem(room.http.get("/api/v1/room/"), UNAVAILABLE)

        verified = json.loads(casino("verify", "--json", **room.env).stdout)
        assert verified["ok"], verified
        assert any((DIRECTORY / "checkpoints").iterdir())
        for name in ("beat", "clocks", "chores"):
            room.stop(name)
        the_runbooks_restore_works(room, data.socket_dir)
    print(json.dumps({"actions_by_instance": served, "verified": verified}))


if __name__ == "__main__":
    main()
