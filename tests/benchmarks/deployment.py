"""A drill of the deployment files. It needs nginx, redis-server and openssl."""

import json

from casino.cli.django_setup import django_ready
from casino.embedded.data_dir import DataDir
from tests.benchmarks import DIRECTORY
from tests.support.deployment import deployed
from tests.support.service import casino, eventually


def a_stream_passes_the_proxy_at_once(room, table):
    headers = {"Authorization": f"Bearer {room.auditor.token}"}
    with room.http.stream("GET", f"/api/v1/tables/{table.id}/events/", headers=headers) as stream:
        assert "event: table" in stream.iter_lines()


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

        room.stop(8001)
        for _ in range(5):
            table.play_hand("check", "call")
        room.stop(8002)
        away = room.http.get("/api/v1/room/")
        assert (away.status_code, away.json()["code"]) == (503, "unavailable")
        assert away.headers["Retry-After"]

        verified = json.loads(casino("verify", "--json", **room.env).stdout)
        assert verified["ok"], verified
        assert any((DIRECTORY / "checkpoints").iterdir())
    print(json.dumps({"actions_by_instance": served, "verified": verified}))


if __name__ == "__main__":
    main()
