import psycopg
import pytest
from django.db import connection

from casino.database.watched import WatchedConnection
from tests.support.database import sql
from tests.support.proxy import Proxy
from tests.support.service import eventually, frozen


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(WatchedConnection, "quiet_seconds", 0.05)
    monkeypatch.setattr(WatchedConnection, "asking_seconds", 60)
    monkeypatch.setattr(WatchedConnection, "last_given_up", WatchedConnection.last_given_up)


@pytest.fixture
def proxy(postgres):
    with Proxy(postgres.socket_dir / ".s.PGSQL.5432") as proxy:
        yield proxy


def through(proxy):
    return WatchedConnection.connect(host="127.0.0.1", port=proxy.port, user="casino")


def test_a_long_statement_is_waited_for(database):
    assert sql("SELECT 1 FROM pg_sleep(0.5)") == [(1,)]


def test_a_long_statement_is_waited_for_when_the_server_has_no_connection_to_spare(
    database, postgres
):
    sql("CREATE ROLE only_one LOGIN CONNECTION LIMIT 1")
    where = {"host": str(postgres.socket_dir), "dbname": "casino"}
    with WatchedConnection.connect(user="only_one", **where) as only:
        assert only.execute("SELECT 1 FROM pg_sleep(0.5)").fetchall() == [(1,)]
    sql("DROP ROLE only_one")


def test_a_silent_link_is_given_up_and_logged_and_its_locks_are_freed(proxy, caplog):
    lost = through(proxy)
    lost.execute("SELECT pg_advisory_xact_lock(18)")
    proxy.silence()
    with pytest.raises(psycopg.OperationalError, match="gone silent"):
        lost.commit()
    assert "The database at 127.0.0.1 has gone silent" in caplog.text
    with through(proxy) as new:
        eventually(lambda: new.execute("SELECT pg_try_advisory_xact_lock(18)").fetchone()[0])


@pytest.mark.slow
def test_a_frozen_server_gets_503_and_the_same_key_then_acts_once(floor, postgres, monkeypatch):
    table = floor.electronic()
    (turn,) = table.view()["turns"]
    kiosk, body = table.kiosks[turn["seat"]], {"turn": turn["id"], "action": "call"}
    postmaster = int((postgres.cluster / "postmaster.pid").read_text().split()[0])

    def call():
        return kiosk.send("post", table / "actions", body, key="once")

    with monkeypatch.context() as patch, frozen(postmaster):
        patch.setattr(WatchedConnection, "asking_seconds", 2)
        assert call().status == 503
    connection.close()
    eventually(lambda: call().status == 200)
    assert table.view()["hand"]["pot"] == 5
