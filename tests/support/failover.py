"""Play on a primary with a synchronous standby, while its link goes silent and then it dies."""

import random
import shutil
import signal
import subprocess
import time
from contextlib import ExitStack

import psycopg

from casino.embedded.data_dir import DataDir
from casino.embedded.postgres import Postgres
from casino.embedded.programs import find_programs
from tests.support.drill import CLOCK, check, playing
from tests.support.proxy import Proxy
from tests.support.service import Service, eventually, family, signal_all


def run_on(server, statement):
    host = str(server.data.socket_dir)
    with psycopg.connect(host=host, user="casino", autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def server_in(directory):
    directory.mkdir()
    return Postgres(DataDir(directory))


def copy_as_standby(primary, standby):
    command = [find_programs() / "pg_basebackup", "--write-recovery-conf", "--checkpoint=fast"]
    command += ["--host", primary.data.socket_dir, "--username", "casino"]
    subprocess.run([*command, "--pgdata", standby.data.cluster], check=True)
    owner = primary.data.cluster.stat()
    for path in (standby.data.cluster, *standby.data.cluster.rglob("*")):
        shutil.chown(path, owner.st_uid, owner.st_gid)


def make_synchronous(primary):
    run_on(primary, "ALTER SYSTEM SET synchronous_standby_names = '*'")
    run_on(primary, "SELECT pg_reload_conf()")
    states = "SELECT sync_state FROM pg_stat_replication"
    eventually(lambda: run_on(primary, states) == [("sync",)])


def seconds_until_all_act(bots):
    """Wait for every table to have an action acknowledged that was sent from now on."""
    began, counts = time.monotonic(), [len(bot.acknowledged) for bot in bots]
    eventually(
        lambda: all(
            bot.error or len(bot.acknowledged) > count + 1
            for bot, count in zip(bots, counts, strict=True)
        )
    )
    return round(time.monotonic() - began, 1)


def failover_drill(directory, seed, tables):
    primary, standby = server_in(directory / "primary"), server_in(directory / "standby")
    with ExitStack() as stack:
        stack.enter_context(primary.running())
        copy_as_standby(primary, standby)
        stack.enter_context(standby.running())
        make_synchronous(primary)
        link, spare = (
            stack.enter_context(Proxy(server.data.socket_dir / ".s.PGSQL.5432"))
            for server in (primary, standby)
        )
        hosts = f"127.0.0.1:{link.port},127.0.0.1:{spare.port}"
        url = f"postgres://casino@{hosts}/casino?target_session_attrs=read-write"
        service = stack.enter_context(Service(directory, DATABASE_URL=url))

        with playing(service, random.Random(seed), tables) as bots:
            seconds_until_all_act(bots)
            link.is_silent = True
            link.silence()
            time.sleep(2 * CLOCK)
            link.is_silent = False  # The links that were open stay silent for good.
            figures = {"seconds_to_play_after_silence": seconds_until_all_act(bots)}
            assert "has gone silent" in service.output
            eventually(service.is_ready)
            time.sleep(2)

            figures["actions_before_failover"] = sum(len(bot.acknowledged) for bot in bots)
            signal_all(family(primary.child.process.pid), signal.SIGKILL)
            time.sleep(CLOCK + 1)
            assert run_on(standby, "SELECT pg_promote()") == [(True,)]
            figures["seconds_to_play_after_promotion"] = seconds_until_all_act(bots)
            eventually(service.is_ready)
            time.sleep(2)
        return figures | check(service, bots)
