"""Running a unit of deploy/systemd/ as systemd would, in a mount namespace of its own.

The user, /opt/casino and /var/lib/casino exist only in there, so the machine is left as it was.
"""

import os
import shlex
import subprocess
import sys
import sysconfig
import venv
from collections import defaultdict
from pathlib import Path

from tests.support.service import ROOT

UID = 61234
# Python keeps its own path, even if that is in /root or /opt.
_SETTING_UP = """
    mount --bind {python} {here}/opt/casino/python
    mount --bind {packages} {here}/opt/casino/packages
    mount --bind {source} {here}/opt/casino/source
    mount --rbind {here}/opt /opt
    mount --bind {here}/lib /var/lib
    mount --bind {here}/passwd /etc/passwd
    mount -t tmpfs none /root
    mkdir -p {python}
    mount --bind /opt/casino/python {python}
"""
# What each of the units' settings does to the file system, by systemd.exec(5).
_SANDBOX = {
    "ProtectSystem=strict": "mount -o remount,bind,ro /; mount -o remount,bind,ro /opt",
    "ProtectHome=yes": "mount -t tmpfs -o ro,mode=0 none /home",
    "PrivateTmp=yes": "mount -t tmpfs none /tmp",
}
_OTHER_SETTINGS = {
    *("Type", "User", "Environment", "EnvironmentFile", "ExecStart", "StateDirectory"),
    *("Restart", "RestartSec", "NoNewPrivileges"),
}


def can_run_units():
    """It takes root, and a Python that the units' settings do not hide."""
    tried = subprocess.run(["sh", "-c", "unshare --mount true"], capture_output=True)
    return not tried.returncode and not sys.base_prefix.startswith(("/home/", "/tmp/"))


def read_unit(name):
    """Return each section's settings, as lists of values. `casino@beat.service` is an instance."""
    template, at, instance = name.removesuffix(".service").partition("@")
    path = ROOT / "deploy/systemd" / (f"{template}@.service" if at else name)
    sections = defaultdict(lambda: defaultdict(list))
    for line in path.read_text().replace("%i", instance).splitlines():
        if line.startswith("["):
            section = sections[line.strip("[]")]
        elif line and not line.startswith("#"):
            key, _, value = line.partition("=")
            section[key].append(value)
    return sections


class Machine:
    """A machine set up as the manual says. ``files`` has the text of each environment file."""

    def __init__(self, directory, files):
        self.directory, self.files = directory, files
        self.state = directory / "lib/casino"
        self.state.mkdir(parents=True)
        os.chown(self.state, UID, UID)
        user = f"casino:x:{UID}:{UID}::/home/casino:/bin/sh\n"
        (directory / "passwd").write_text(user + Path("/etc/passwd").read_text())
        self._install(directory / "opt/casino")

    def _install(self, prefix):
        venv.create(prefix, symlinks=True)
        for name in ("packages", "python", "source"):
            (prefix / name).mkdir()
        (site,) = prefix.glob("lib/*/site-packages")
        (site / "casino.pth").write_text("/opt/casino/source\n/opt/casino/packages\n")
        script = "#!/opt/casino/bin/python\nfrom casino.cli import main\nraise SystemExit(main())"
        (prefix / "bin/casino").write_text(script)
        (prefix / "bin/casino").chmod(0o755)

    def start(self, name):
        """Start a unit, with its output going to a file of its name."""
        service = read_unit(name)["Service"]
        assert (service["User"], service["StateDirectory"]) == (["casino"], ["casino"])
        script = _SETTING_UP.format(
            here=shlex.quote(str(self.directory)),
            packages=shlex.quote(sysconfig.get_path("purelib")),
            python=shlex.quote(sys.base_prefix),
            source=shlex.quote(str(ROOT)),
        )
        for key, (value, *_) in service.items():
            if key not in _OTHER_SETTINGS:
                script += _SANDBOX[f"{key}={value}"] + "\n"
        script += f'exec setpriv --reuid {UID} --regid {UID} --clear-groups --no-new-privs "$@"'
        (command,) = service["ExecStart"]
        with (self.directory / name).open("w") as output:
            return subprocess.Popen(
                ["unshare", "--mount", "sh", "-ec", script, "sh", *shlex.split(command)],
                cwd="/",
                env=self._environment(service),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )

    def output(self, name):
        return (self.directory / name).read_text()

    def _environment(self, service):
        lines = ["PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"]
        lines += ["HOME=/home/casino", "USER=casino", "LOGNAME=casino"]
        lines += [each for line in service["Environment"] for each in shlex.split(line)]
        for path in service["EnvironmentFile"]:
            lines += self.files[path].splitlines()
        return dict(line.split("=", 1) for line in lines if line and not line.startswith("#"))
