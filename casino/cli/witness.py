"""`casino witness`: set up and run a witness, which cosigns logs for as long as they only grow."""

import json
import os
import sys
from argparse import Namespace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from audit.log.proof.notes import PublicKey, is_name

from ..embedded.data_dir import DataDir
from ..embedded.service import check_port
from ..errors import Failure
from ..witness import store
from .kept_files import read_key

_MOST_CONNECTIONS = 256


def run(options: Namespace) -> int:
    """Do what the action says, and then print the witness's key and its logs."""
    folder = DataDir.from_environment().path
    match options.action:
        case "init":
            _init(folder, options.name)
        case "follow":
            _follow(folder, read_key(options.key, PublicKey), is_another=options.another_log)
        case "drop":
            _drop(folder, read_key(options.key, PublicKey))
        case "latest":
            return _print_latest(folder, options.name, as_json=options.json)
        case "serve":
            _serve(folder, options.host, options.port)
    return _show(folder, as_json=options.json)


def _init(folder: Path, name: str) -> None:
    if not is_name(name):
        raise Failure("A name has no space, plus or comma, such as gaming.example.gov/witness.")
    store.create(folder, name)


def _follow(folder: Path, key: PublicKey, *, is_another: bool) -> None:
    """Trust a log's key. A second name is how a rewritten log would come, so it must be meant."""
    with store.opened(folder) as witness:
        known = witness.origins()
        if known and key.name not in known and not is_another:
            raise Failure(
                f"{key.name} is a new log to this witness, which knows {', '.join(known)}. "
                "A casino's log keeps its name when its key is replaced, and under a new name it "
                "could have a rewritten history cosigned. If this is another casino's, "
                "give --another-log."
            )
        witness.add_key(key)


def _drop(folder: Path, key: PublicKey) -> None:
    with store.opened(folder) as witness:
        if not witness.drop_key(key):
            raise Failure(
                "That key is not trusted here. `casino witness show` lists those that are."
            )


def _print_latest(folder: Path, name: str, *, as_json: bool) -> int:
    with store.opened(folder) as witness:
        log = witness.log(name)
    if log is None or log.latest is None:
        raise Failure(f"Nothing is cosigned for {name}. `casino witness show` lists the logs.")
    print(json.dumps({"checkpoint": log.latest.note}) if as_json else log.latest.note.rstrip())
    return 0


def _serve(folder: Path, host: str, port: int) -> None:
    """Replace this process with the web server."""
    with store.opened(folder) as witness:
        key = witness.cosigner().public
    check_port(host, port)
    print(f"Witnessing on {host}, port {port}, with the key\n{key}", flush=True)
    command = [sys.executable, "-P", "-m", "granian", "casino.witness.web:application"]
    command += ["--interface", "asginl", "--no-ws", "--http", "1", "--log-level", "error"]
    command += ["--host", host, "--port", str(port), "--backpressure", str(_MOST_CONNECTIONS)]
    command += ["--respawn-failed-workers", "--workers-kill-timeout", "3"]
    os.execv(command[0], command)  # noqa: S606


def _show(folder: Path, *, as_json: bool) -> int:
    with store.opened(folder) as witness:
        key = witness.cosigner().public
        logs = [_summary(each) for each in map(witness.log, witness.origins()) if each]
    if as_json:
        print(json.dumps({"witness_key": str(key), "logs": logs}))
        return 0
    print(f"The witness's key, for casinos and auditors:\n{key}")
    if not logs:
        print("\nIt follows no log yet. Run `casino witness follow` with a log's public key.")
    for log in logs:
        print(f"\n{log['origin']}")
        for trusted in log["keys"] or ["none, so the log is not followed now"]:
            print(f"  key: {trusted}")
        if log["checkpoint"]:
            print(f"  first cosigned: {log['first_cosigned_at']}")
            print(f"  last cosigned: {log['cosigned_at']}, at {log['size']:,} entries")
        else:
            print("  nothing is cosigned yet")
        if log["refused_at"]:
            print(f"  last REFUSED as not proved consistent: {log['refused_at']}")
    return 0


def _summary(log: store.Log) -> dict[str, Any]:
    return {
        "origin": log.origin,
        "keys": [str(key) for key in log.keys],
        "size": log.latest.size if log.latest else 0,
        "checkpoint": log.latest.note if log.latest else None,
        "first_cosigned_at": _time(log.first_at),
        "cosigned_at": _time(log.at),
        "refused_checkpoint": log.refused_note,
        "refused_at": _time(log.refused_at),
    }


def _time(seconds: int | None) -> str | None:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%SZ}" if seconds else None
