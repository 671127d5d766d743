from urllib.parse import quote

import pytest
from django.conf import settings
from django.db import connection

from casino.celery import app
from casino.operations.connecting import libpq_parameters, read_database_url
from tests.support.database import sql

ADDRESSES = {
    "u:p%40%20'@db:6432/casino?sslmode=require&keepalives=0": {
        "user": "u",
        "password": "p@ '",
        "host": "db",
        "port": "6432",
        "sslmode": "require",
        "keepalives": "0",
    },
    "/casino": {},
    "%2Frun%2FRoom/casino": {"host": "/run/Room"},
    "/casino?host=/run/Room&passfile=/etc/pass": {"host": "/run/Room", "passfile": "/etc/pass"},
    "one,two:5433,[::1]:5434/casino?target_session_attrs=read-write": {
        "host": "one,two,::1",
        "port": ",5433,5434",
        "target_session_attrs": "read-write",
    },
}


@pytest.mark.parametrize(("address", "expected"), ADDRESSES.items())
def test_libpq_gets_all_of_the_address_and_nothing_more(address, expected):
    database = {"OPTIONS": {}} | read_database_url(f"postgres://{address}")
    assert libpq_parameters(database) == expected | {"dbname": "casino"}


@pytest.mark.parametrize(
    "address",
    [
        "/casino?host={socket}&application_name=room",
        "{socket}%2Fabsent,{socket}/casino?application_name=room",
    ],
)
def test_the_broker_connects_by_the_whole_address_and_libpqs_variables(
    postgres, monkeypatch, address
):
    url = "postgres://" + address.format(socket=quote(str(postgres.socket_dir), safe=""))
    monkeypatch.setattr(settings, "DATABASES", {"default": read_database_url(url)})
    monkeypatch.setenv("PGUSER", "casino")
    monkeypatch.setenv("PGPASSWORD", "from the environment")
    with app.connection_for_write() as broker:
        with broker.SimpleQueue("trial") as queue:
            queue.put("sent")
            message = queue.get_nowait()
            message.ack()
        pool = broker.transport.pool
        with pool.connection() as used:
            name = used.info.parameter_status("application_name").split()[0]
            assert (used.info.password, name) == ("from the environment", "room")
    assert (message.payload, pool.closed) == ("sent", True)


def test_the_limit_on_a_lock_is_set_without_the_startup_options_that_pgbouncer_refuses(database):
    assert sql("SHOW lock_timeout") == [("5s",)]
    assert connection.connection.info.options == ""
