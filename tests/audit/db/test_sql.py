import json

import pytest
from django.db import connection, transaction

from audit.actors import SYSTEM
from audit.db import sql
from audit.log.journal import CAGE, journal_of
from audit.models import Alarm, Entry
from tables.models import Table


def adding(name):
    return sql.Write("INSERT INTO audit_alarm (name, text) VALUES (%s, '')", [name])


def names():
    return sorted(Alarm.objects.values_list("name", flat=True))


def test_a_held_write_goes_with_the_last_one(database, django_assert_num_queries):
    with django_assert_num_queries(1), sql.holding() as last:
        sql.write([adding("a"), adding("b")])
        last.append(adding("c"))
    assert names() == ["a", "b", "c"]


def test_no_statement_overtakes_a_held_write(database):
    with sql.holding():
        sql.write([adding("a")])
        assert names() == ["a"]
        sql.write([adding("b")])
        sql.write([sql.Write("DELETE FROM audit_alarm WHERE name = %s", ["b"])])
        assert sql.run("SELECT name FROM audit_alarm") == [("a",)]


def test_a_held_write_belongs_to_its_own_savepoint(database):
    with transaction.atomic(), sql.holding():
        sql.write([adding("a")])
        with transaction.atomic():
            sql.write([adding("b")])
            transaction.set_rollback(True)
    assert names() == ["a"]


def test_a_held_write_does_not_outlive_an_exception(database):
    def fail():
        with transaction.atomic(), sql.holding():
            sql.write([adding("a")])
            raise LookupError

    with pytest.raises(LookupError):
        fail()
    sql.write([adding("b")])
    assert names() == ["b"]


def test_more_entries_than_one_statement_takes_keep_their_order(floor):
    with journal_of(CAGE, SYSTEM) as journal:
        for number in range(250):
            journal.write("test", {"number": number})
    assert [entry.data["number"] for entry in Entry.objects.order_by("pk")[1:]] == [*range(250)]


def test_a_connection_that_the_server_has_dropped_is_never_handed_out(database):
    connection.close()
    pool = connection.pool
    with pool.connection() as one, pool.connection() as other:
        dropped = one.info.backend_pid
        other.execute("SELECT pg_terminate_backend(%s, 5000)", [dropped])
    for _ in range(pool.max_size):
        assert sql.run("SELECT pg_backend_pid()") != [(dropped,)]
        connection.close()


@pytest.mark.parametrize(
    ("column", "change"),
    [
        ("house", lambda table: table.house.update(rulebook="classic")),
        ("games", lambda table: table.games[0]["stakes"].update(big_blind=4)),
        ("carried_by", lambda table: table.carried_by.append({"player": None})),
        ("stakes", lambda table: table.stakes.update(small_blind=True)),  # Equal to 1 in Python.
    ],
)
def test_json_that_is_changed_in_place_is_written(unchecked_floor, column, change):
    columns = sql.Columns(Table)
    table = Table.objects.get(pk=unchecked_floor.table().id)
    before = columns.values(table)
    assert columns.changes(table, before) == []
    change(table)
    columns.update(table, before)
    stored = getattr(Table.objects.get(pk=table.pk), column)
    assert json.dumps(stored, sort_keys=True) == json.dumps(getattr(table, column), sort_keys=True)
