import shutil
import subprocess
from contextlib import ExitStack, suppress

import httpx
import psycopg
import pytest

from casino.embedded.data_dir import DataDir
from casino.embedded.postgres import Postgres
from tests.support.service import ROOT, casino, eventually, free_port
from tests.support.systemd import Machine, can_run_units, read_unit


class OtherDataDir(DataDir):
    DATABASE = "admin"  # The superuser's name, which leaves `casino` to deploy/roles.sql.


class NetworkPostgres(Postgres):
    """A server that also listens on loopback, where it insists on TLS and a password."""

    def __init__(self, directory):
        self.port = free_port()
        settings = ["listen_addresses=127.0.0.1", f"port={self.port}", "ssl=on", "fsync=off"]
        super().__init__(OtherDataDir(directory), settings)

    def _connect(self):
        address = {"host": str(self.data.socket_dir), "port": self.port, "dbname": "postgres"}
        return psycopg.connect(**address, user="admin", autocommit=True)

    def _create_cluster(self):
        super()._create_cluster()
        cluster = self.data.cluster
        request = "openssl req -x509 -nodes -subj /CN=test -keyout server.key -out server.crt"
        subprocess.run(request.split(), cwd=cluster, check=True, capture_output=True)
        shutil.chown(cluster / "server.key", cluster.owner())
        rules = "local all all trust\nhostssl all all 127.0.0.1/32 scram-sha-256"
        (cluster / "pg_hba.conf").write_text(rules)

    def make_roles(self):
        with self._connect() as admin:
            admin.execute("DROP DATABASE casino")
            for statement in (ROOT / "deploy/roles.sql").read_text().splitlines()[1:]:
                admin.execute(statement)
            admin.execute("ALTER ROLE casino PASSWORD 'one'")
            admin.execute("ALTER ROLE casino_owner PASSWORD 'two'")


def is_ready(port):
    with suppress(httpx.TransportError):
        return httpx.get(f"http://127.0.0.1:{port}/readyz", trust_env=False).is_success
    return False


@pytest.mark.long
def test_the_units_start_as_their_user_with_the_example_environment(tmp_path):
    if not can_run_units():
        pytest.skip("It takes root, mount namespaces, and a Python outside /home.")
    wanted = " ".join(read_unit("casino.target")["Unit"]["Wants"]).split()
    port = free_port()
    migrate, *units = (name.replace("@8001", f"@{port}") for name in wanted if "@8002" not in name)
    postgres = NetworkPostgres(tmp_path)
    # The first host is down, and the service's password is not in its address.
    hosts = f"127.0.0.1:{free_port()},127.0.0.1:{postgres.port}"
    example = (ROOT / "deploy/casino.env.example").read_text()
    filled_in = example.replace(":PASSWORD@db.example.com", f"@{hosts}")
    files = {
        "/etc/casino/casino.env": f"{filled_in}PGPASSWORD=one\n{casino('keys', '--new').stdout}",
        "/etc/casino/owner.env": f"DATABASE_URL=postgres://casino_owner:two@{hosts}/casino",
    }
    machine = Machine(tmp_path, files)
    with postgres.running(), ExitStack() as stack:
        postgres.make_roles()
        assert machine.start(migrate).wait() == 0, machine.output(migrate)
        processes = {name: stack.enter_context(machine.start(name)) for name in units}
        for process in processes.values():
            stack.callback(process.terminate)

        def all_work():
            for name, process in processes.items():
                assert process.poll() is None, machine.output(name)
            # Readiness takes web, beat and clocks. A checkpoint takes chores.
            return is_ready(port) and any(machine.state.glob("checkpoints/*.txt"))

        eventually(all_work, 300)
