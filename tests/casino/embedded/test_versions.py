import os
import re
import subprocess

import psycopg
import pytest

from casino.embedded import upgrade
from casino.embedded.data_dir import DataDir
from casino.embedded.postgres import Postgres
from casino.embedded.programs import VARIABLE, find_client, find_programs
from casino.errors import Failure
from tests.support.service import casino


def test_a_client_is_of_the_servers_version_and_no_other(tmp_path, monkeypatch):
    major = _installed_version()
    installed = find_client("pg_dump", major)
    later = tmp_path / "pg_dump"
    later.write_text("#!/bin/sh\necho 'pg_dump (PostgreSQL) 98.1'")
    later.chmod(0o755)
    monkeypatch.setenv(VARIABLE, f"{tmp_path}{os.pathsep}{installed.parent}")
    assert (find_client("pg_dump", 98), find_client("pg_dump", major)) == (later, installed)
    with pytest.raises(Failure, match="postgresql-client-97"):
        find_client("pg_dump", 97)


def _installed_version():
    said = subprocess.check_output([find_programs() / "postgres", "--version"], text=True)
    return int(re.search(r"\d+", said)[0])


def query(data, statement):
    with Postgres(data).running(), psycopg.connect(host=str(data.socket_dir), user="casino") as db:
        cursor = db.execute(statement)
        return cursor.fetchall() if cursor.description else None


@pytest.mark.slow
def test_an_upgrade_that_is_refused_or_cut_off_loses_nothing(tmp_path, monkeypatch):
    """It moves within one version. `deploy/bench postgres_upgrade` moves between two."""
    data = DataDir(tmp_path)
    query(data, "CREATE TABLE chips AS SELECT 25")
    major = data.major_version()

    def command(version):
        return casino("upgrade-postgres", "--to", version, "--data-dir", tmp_path)

    assert f"on PostgreSQL {major} already" in command(major).stderr
    assert "needs pg_dump of PostgreSQL 99" in command(99).stderr
    with data.lock("service"):
        assert "Stop it first" in command(99).stderr

    monkeypatch.setattr(upgrade, "finish_upgrade", lambda data: None)
    kept = upgrade.upgrade(data, major)
    with pytest.raises(Failure, match="cut off"):
        query(data, "SELECT")
    assert command(major).returncode == 0
    assert query(data, "TABLE chips") == [(25,)]
    assert {path for path in tmp_path.iterdir() if path.is_dir()} == {data.cluster, kept}
