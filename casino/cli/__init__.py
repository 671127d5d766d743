"""The `casino` command. Each subcommand's module is imported only when it is used."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module

from ..embedded.data_dir import VARIABLE, DataDir
from ..errors import Failure
from .arguments import build_parser

_WITHOUT_DATABASE = {"help", "--help", "-h", "version", "--version", "check", "spectacular"}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the subcommand that the arguments name, and return its exit status."""
    options = build_parser().parse_args(arguments)
    _set_environment(options.data_dir)
    module = options.command.replace("-", "_")
    return _exit_status_of(lambda: import_module(f".{module}", __name__).run(options))


def manage() -> int:
    """Run one of Django's commands for ``manage.py``, starting the embedded database if need be."""
    from django.core.management import execute_from_command_line

    from .django_setup import django_ready

    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--data-dir")
    options, arguments = parser.parse_known_args()
    _set_environment(options.data_dir)

    def execute() -> int:
        if not arguments or _WITHOUT_DATABASE.intersection(arguments):
            execute_from_command_line([sys.argv[0], *arguments])
            return 0
        with django_ready(DataDir.from_environment()):
            execute_from_command_line([sys.argv[0], *arguments])
        return 0

    return _exit_status_of(execute)


def _set_environment(data_dir: str | None) -> None:
    """Name the data directory and the settings, for Django and for child processes."""
    if data_dir:
        os.environ[VARIABLE] = data_dir
    os.environ[VARIABLE] = str(DataDir.from_environment().path)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")


def _exit_status_of(command: Callable[[], int]) -> int:
    """Run a command, turning a failure, Ctrl-C or a closed pipe into an exit status."""
    try:
        return command()
    except Failure as failure:
        print(f"casino: {failure}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone. Without this, Python would fail again as it flushed at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
