"""The subcommands of `casino`, and their arguments."""

import argparse
import json
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import Any

_DATA_DIR_HELP = "default: $CASINO_DATA_DIR, or else ~/.local/share/casino"
_WITNESS_SUMMARY = "Run an outside witness, which needs no database."


def _between(least: int, most: int) -> Callable[[str], int]:
    """Make an argument type that takes a whole number within bounds."""

    def whole_number(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(
                f"{text!r} is not a whole number from {least} to {most}"
            )
        return int(text)

    return whole_number


def _house_option(text: str) -> tuple[str, Any]:
    """Read ``NAME=VALUE``. A value that is not JSON, such as a choice, stays text."""
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError("write it as NAME=VALUE, such as chip=25")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value


def _share(text: str) -> float:
    """Parse a number from 0 to 1."""
    with suppress(ValueError):
        if 0 <= float(text) <= 1:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 1")


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a day, such as 2026-01-31") from None


def _pays(text: str) -> list[int]:
    """Parse a pay table: its payouts, with commas between them."""
    return [_between(0, 1000)(each.strip()) for each in text.split(",")]


def _moment(text: str) -> datetime:
    """Parse a date and time. Without an offset, it is this machine's local time."""
    try:
        return datetime.fromisoformat(text).astimezone()
    except (ValueError, OverflowError):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a time, such as 2027-03-01T14:00Z"
        ) from None


def _add_witness_actions(witness: argparse.ArgumentParser) -> None:
    """Add the subcommands of `casino witness`."""
    actions = witness.add_subparsers(dest="action", required=True)

    def action(name: str, summary: str) -> argparse.ArgumentParser:
        added = actions.add_parser(name, help=summary, description=summary)
        added.add_argument("--data-dir", help=_DATA_DIR_HELP)
        if name != "serve":
            added.add_argument("--json", action="store_true", help="print JSON alone")
        return added

    init = action("init", "Make a witness and its key.")
    init.add_argument("name", metavar="NAME", help="such as gaming.example.gov/witness")
    follow = action("follow", "Cosign the log that a public key signs.")
    follow.add_argument(
        "--another-log", action="store_true", help="it is not a log that is followed already"
    )
    drop = action("drop", "Stop trusting one of a log's keys.")
    for each in (follow, drop):
        each.add_argument("key", metavar="KEY", help="the log's public key, or a file of it")
    action("show", "Show the witness's key, and how far it has cosigned each log.")
    latest = action("latest", "Print a log's last cosigned checkpoint, for `verify --checkpoints`.")
    latest.add_argument("name", metavar="LOG", help="the log's name")
    serve = action("serve", "Answer logs over HTTP until Ctrl-C.")
    serve.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    serve.add_argument("--port", type=_between(1, 65535), default=8100, help="default: 8100")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="casino", description="Casino table management.")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, summary: str, *, json: bool = True) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.add_argument("--data-dir", help=_DATA_DIR_HELP)
        if json:
            added.add_argument("--json", action="store_true", help="print JSON alone")
        return added

    up = command("up", "Run the whole service until Ctrl-C.", json=False)
    up.add_argument("--demo", action="store_true", help="add demo tables, staff and players")
    serve = command("serve", "Run one of the service's processes.", json=False)
    serve.add_argument("process", choices=["web", "clocks", "chores", "beat"])
    serve.add_argument("--processes", type=_between(1, 64), default=2, help="of web; default: 2")
    for each in (up, serve):
        each.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        each.add_argument("--port", type=_between(1, 65535), default=8000, help="default: 8000")

    replay = command("replay", "Play hand files through the rules.")
    replay.add_argument("files", nargs="+", type=Path, metavar="FILE")

    simulate = command("simulate", "Play over HTTP against the running demo.")
    source = simulate.add_mutually_exclusive_group(required=True)
    source.add_argument("--game", help="let bots play this variant, such as NT or caribbean")
    source.add_argument(
        "--from", dest="file", type=Path, help="enter this file's hands at a live table"
    )
    source.add_argument(
        "--tournament",
        type=_between(2, 2000),
        metavar="N",
        help="let this many bots play a tournament to its winner",
    )
    simulate.add_argument(
        "--hands", type=_between(1, 10**7), default=100, help="in all; default: 100"
    )
    simulate.add_argument("--tables", type=_between(1, 500), default=1, help="default: 1")

    simulate.add_argument(
        "--house",
        type=_house_option,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a house option of the bots' tables, such as run_it_twice=true; can be repeated",
    )
    simulate.add_argument(
        "--irregularities",
        type=_share,
        metavar="RATE",
        help="play at live tables, with something to report in this share of hands",
    )

    verify = command("verify", "Check the log, the books and every finished hand.")
    verify.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help="an export, an archive, or a hand's receipt; by default, the database",
    )
    repeatable: dict[str, Any] = {"action": "append", "default": []}
    verify.add_argument(
        "--public-key",
        metavar="KEY",
        help="the log's key as you kept it, or a file of it",
        **repeatable,
    )
    verify.add_argument(
        "--checkpoints",
        type=Path,
        metavar="PATH",
        help="a file or folder of those you kept",
        **repeatable,
    )
    verify.add_argument(
        "--bookmark",
        type=Path,
        metavar="FILE",
        help="go on from where the last check that wrote this file got to, and write it again",
    )
    verify.add_argument(
        "--full", action="store_true", help="read the whole record, even with a --bookmark"
    )
    verify.add_argument(
        "--witness",
        metavar="KEY",
        help="require this witness's cosignatures: its key, or a file of it",
        **repeatable,
    )
    verify.add_argument(
        "--witnessed-since",
        type=_moment,
        metavar="TIME",
        help="require one as late as this, such as when you asked for the export",
    )

    _add_witness_actions(
        commands.add_parser("witness", help=_WITNESS_SUMMARY, description=_WITNESS_SUMMARY)
    )

    odds = command("odds", "Count the exact odds of a game against the bank.")
    odds.add_argument("--game", default="caribbean", help="caribbean (the default) or three-card")
    odds.add_argument(
        "--pays",
        type=_pays,
        help="from the weakest hand up, such as 1,2,3,4,5,7,20,50,100 or, for three-card, 1,4,5",
    )
    odds.add_argument(
        "--side-pays", type=_pays, help="those of the side bet, such as 1,4,6,30,40 for Pair Plus"
    )
    odds.add_argument(
        "--max-payout", type=_between(1, 10**12), help="the most that a call bet wins"
    )
    odds.add_argument("--ante", type=_between(1, 10**9), help="in the same unit as --max-payout")
    odds.add_argument(
        "--call-antes", type=_between(1, 2), help="the call bet, in antes; default: the game's"
    )

    export = command("export", "Write the signed record, for `verify` on another machine.")
    export.add_argument("--output", type=Path, required=True, metavar="FILE")

    archive = command("archive", "Move the play of earlier days to signed files, as the owner.")
    archive.add_argument(
        "--before", type=_day, required=True, metavar="DAY", help="the first gaming day to keep"
    )

    migrate = command("migrate", "Bring the database up to date, as its owner.")
    migrate.add_argument("--service-role", metavar="ROLE", help="give it just the service's rights")

    backup = command("backup", "Copy the database, the keys and the checkpoints to a new folder.")
    backup.add_argument("--output", type=Path, required=True, metavar="FOLDER")
    backup.add_argument(
        "--without-archives", action="store_true", help="if you keep copies of them elsewhere"
    )
    restore = command("restore", "Fill an empty database from a backup.")
    restore.add_argument("backup", type=Path, metavar="FOLDER")
    restore.add_argument(
        "--keep-hands",
        action="store_true",
        help="let hands in play go on. Only if nothing was played since the backup",
    )
    void = command("void-hands", "Void every hand in play, after a recovery or with a key lost.")
    void.add_argument("--reason", required=True)
    void.add_argument(
        "--supervisors", nargs=2, required=True, metavar="NAME", help="each is asked for a password"
    )

    keys = command("keys", "Show the public key, make a set of keys, or replace one.")
    which = keys.add_mutually_exclusive_group()
    which.add_argument("--new", action="store_true", help="print four, for the environment")
    which.add_argument("--rotate", choices=["secret", "card", "pin", "signing"])

    loss = command("log-loss", "After a restore, log that signed entries are gone.")
    loss.add_argument("--reason", required=True)

    currency = command("correct-currency", "Log that the books are in the settings' currency.")
    currency.add_argument("--reason", required=True)

    upgrade = command("upgrade-postgres", "Move the private database to a later major version.")
    upgrade.add_argument("--to", type=_between(15, 99), required=True, metavar="VERSION")

    staff = command("staff", "Add a member of staff, reset a password, or shut an account.")
    staff.add_argument("username")
    change = staff.add_mutually_exclusive_group(required=True)
    change.add_argument("--add", choices=["dealer", "supervisor", "cashier", "auditor"])
    change.add_argument("--reset-password", action="store_true")
    change.add_argument("--disable", action="store_true")
    return parser
