import signal
import socket
import threading

import psycopg
import pytest

from casino.embedded import postgres as embedded
from casino.embedded.data_dir import DataDir
from casino.embedded.service import check_port
from casino.errors import Failure
from tests.support.service import family, signal_all


@pytest.mark.slow
def test_a_start_waits_for_a_killed_server_to_be_reaped(tmp_path, monkeypatch):
    data = DataDir(tmp_path)
    killed, second = embedded.Postgres(data, ["fsync=off"]), embedded.Postgres(data, ["fsync=off"])
    with killed.running():
        dead = killed.child.process
        signal_all(family(dead.pid), signal.SIGKILL)
        launch = second.child.launch

        def reap_once_refused():
            if "Is another postmaster" in second.log.read_text():
                dead.wait()
            return launch()

        monkeypatch.setattr(second.child, "launch", reap_once_refused)
        with second.running(), psycopg.connect(host=str(data.socket_dir), user="casino") as new:
            assert new.execute("SELECT 1").fetchone() == (1,)
        assert dead.returncode == -signal.SIGKILL


def test_a_start_waits_for_the_last_run_to_let_go_of_the_port():
    with socket.create_server(("127.0.0.1", 0)) as old:
        port = old.getsockname()[1]
        with pytest.raises(Failure, match="already in use"):
            check_port("127.0.0.1", port)
        threading.Timer(0.2, old.close).start()
        check_port("127.0.0.1", port, seconds=60)
