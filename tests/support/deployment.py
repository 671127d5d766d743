"""Production as deploy/ sets it up, on loopback: nginx, two web instances, Redis, PgBouncer."""

import json
import os
import shutil
import ssl
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import quote

import httpx
import psycopg

from tests.support.floor import Floor
from tests.support.service import CASINO, ROOT, casino, environment, eventually, free_port

_MAIN = """daemon off; pid {0}/nginx.pid; error_log {0}/nginx.log; events {{}}
http {{
    client_body_temp_path {0}; proxy_temp_path {0}; fastcgi_temp_path {0};
    uwsgi_temp_path {0}; scgi_temp_path {0}; access_log off; include {0}/casino.conf;
}}"""
_PGBOUNCER = """[databases]
casino_live = host={0}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {1}
unix_socket_dir =
auth_type = trust
auth_file = {2}/users
default_pool_size = 60
"""
ORIGIN = "https://kiosk.example.com"


def program(name):
    path = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")
    assert path, f"{name} is missing. Install nginx, redis-server, pgbouncer and openssl."
    return path


class Deployment(Floor):
    def __init__(self, directory, socket_dir, stack):
        self.directory, self.stack, self.processes = directory, stack, {}
        self.ports = {name: free_port() for name in (80, 443, 8001, 8002, "redis", "pgbouncer")}
        self.owner = _make_database(str(socket_dir))
        service = f"postgres://casino_live@127.0.0.1:{self.ports['pgbouncer']}/casino_live"
        self.env = json.loads(casino("keys", "--new", "--json").stdout) | {
            "CASINO_PRODUCTION": "true",
            "CASINO_ALLOWED_HOSTS": "127.0.0.1",
            "CASINO_CHECKPOINT_DIR": str(directory / "checkpoints"),
            "CASINO_CORS_ORIGINS": ORIGIN,
            "CELERY_BROKER_URL": f"redis://127.0.0.1:{self.ports['redis']}",
            "DATABASE_URL": service,
        }
        migrated = casino("migrate", "--service-role", "casino_live", **self.env | self.owner)
        assert migrated.returncode == 0, migrated.stderr
        self._start_pgbouncer(socket_dir)
        redis = ("--bind", "127.0.0.1", "--port", self.ports["redis"], "--save", "")
        self.start("redis", program("redis-server"), *redis)
        for port in (8001, 8002):
            self.start(port, *CASINO, "serve", "web", "--processes", 1, "--port", self.ports[port])
        for name in ("clocks", "chores", "beat"):
            self.start(name, *CASINO, "serve", name)
        self.start("nginx", program("nginx"), "-e", "stderr", "-c", self._configure_nginx())
        trusted = ssl.create_default_context(cafile=directory / "fullchain.pem")
        url = f"https://127.0.0.1:{self.ports[443]}"
        self.http = stack.enter_context(httpx.Client(base_url=url, verify=trusted, trust_env=False))
        super().__init__(self.transport)
        for port in (8001, 8002):
            eventually(lambda port=port: self.is_ready(port), 300)

    def start(self, name, *command):
        with (self.directory / f"{name}.out").open("w") as output:
            self.processes[name] = subprocess.Popen(
                list(map(str, command)),
                stdout=output,
                stderr=output,
                cwd=self.directory,
                env=environment(**self.env),
            )
        self.stack.callback(self.stop, name)

    def stop(self, name):
        self.processes[name].terminate()
        self.processes[name].wait(60)

    def is_ready(self, port):
        try:
            return self.http.get(f"http://127.0.0.1:{self.ports[port]}/readyz").is_success
        except httpx.TransportError:
            return False

    def transport(self, method, path, content, headers):
        response = self.http.request(method, path, content=content, headers=headers)
        return response.status_code, response.headers, response.content

    def hire(self, role):
        added = casino("staff", f"test-{role}", "--add", role, "--json", **self.env)
        return self.sign_in(f"test-{role}", json.loads(added.stdout)["password"])

    def _start_pgbouncer(self, socket_dir):
        """With session pooling, its default. It will not run as root."""
        here = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        here.chmod(0o755)
        (here / "users").write_text('"casino_live" ""')
        (here / "ini").write_text(_PGBOUNCER.format(socket_dir, self.ports["pgbouncer"], here))
        user = () if os.geteuid() else ("--user", socket_dir.owner())
        self.start("pgbouncer", program("pgbouncer"), *user, here / "ini")
        eventually(lambda: "process up" in (self.directory / "pgbouncer.out").read_text())

    def _configure_nginx(self):
        """deploy/nginx.conf, with only its ports and paths changed."""
        here, text = self.directory, (ROOT / "deploy/nginx.conf").read_text()
        changes = {f"listen {n}": f"listen 127.0.0.1:{self.ports[n]}" for n in (80, 443)}
        changes |= {f":{n} ": f":{self.ports[n]} " for n in (8001, 8002)}
        changes |= {"/etc/casino/tls": str(here), "/var/log/nginx": str(here)}
        for old, new in changes.items():
            text = text.replace(old, new)
        (here / "casino.conf").write_text(text)
        (here / "nginx.conf").write_text(_MAIN.format(here))
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout privkey.pem"
        request += " -out fullchain.pem -addext subjectAltName=IP:127.0.0.1"
        subprocess.run(
            [program("openssl"), *request.split()], cwd=here, check=True, capture_output=True
        )
        return here / "nginx.conf"


def _make_database(host):
    """By deploy/roles.sql. The private server's own user and database have taken its names."""
    script = (ROOT / "deploy/roles.sql").read_text().replace("casino", "casino_live")
    with psycopg.connect(host=host, user="casino", autocommit=True) as admin:
        for statement in script.splitlines()[1:]:
            admin.execute(statement)
    return {"DATABASE_URL": f"postgres://casino_live_owner@{quote(host, safe='')}/casino_live"}


@contextmanager
def deployed(directory, socket_dir):
    with ExitStack() as stack:
        yield Deployment(directory, socket_dir, stack)
