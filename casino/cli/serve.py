"""`casino serve`: one of the service's processes, for systemd or a container to look after."""

import os
from argparse import Namespace

from ..embedded.service import allow_many_connections, commands
from .django_setup import check_fit_to_serve, existing_database


def run(options: Namespace) -> int:
    """Check the database, and then replace this process with the one that was asked for."""
    with existing_database():
        check_fit_to_serve()
    allow_many_connections()
    command = commands(options.host, options.port, options.processes)[options.process]
    os.execv(command[0], command)  # noqa: S606
