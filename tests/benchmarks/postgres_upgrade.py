"""A move of the private database to a later PostgreSQL, in the middle of a hand.

Give it the directories of two major versions' programs, the earlier first.
"""

import json
import os
import re
import subprocess
import sys

from tests.benchmarks import DIRECTORY
from tests.support.service import Service, casino


def main(earlier, later):
    said = subprocess.check_output([f"{later}/postgres", "--version"], text=True)
    major = re.search(r"\d+", said)[0]
    both = {"CASINO_POSTGRES_BIN": f"{earlier}{os.pathsep}{later}"}
    later_first = {"CASINO_POSTGRES_BIN": f"{later}{os.pathsep}{earlier}"}
    room = DIRECTORY / "room"
    room.mkdir()

    with Service(room, **both) as service:
        table = service.floor.electronic(clock_seconds=3600)
        table.act("raise", amount=9)
        before = table.view(table.kiosks[1])["hand"]
        # The later pg_dump comes first, and would write what this server cannot take back.
        service.env = later_first
        assert service.casino("backup", "--output", DIRECTORY / "backup").returncode == 0
    for name, programs in (("same", both), ("later", later_first)):
        done = casino("restore", DIRECTORY / "backup", "--data-dir", DIRECTORY / name, **programs)
        assert done.returncode == 0, done.stderr

    done = service.casino("upgrade-postgres", "--to", major, "--json")
    assert done.stdout == f'{{"postgres": {major}}}\n', done.stderr
    service.env = {"CASINO_POSTGRES_BIN": later}
    with service:
        assert table.view(table.kiosks[1])["hand"] == before
        table.play_hand("check", "call")
        verified = json.loads(service.casino("verify", "--json").stdout)
    assert verified["ok"], verified
    print(json.dumps({"postgres": int(major), "verified": verified}))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
