#!/usr/bin/env python
"""Django's commands, run against the same database as `casino`. They take --data-dir too."""

import sys

from casino.cli import manage

if __name__ == "__main__":
    sys.exit(manage())
