"""The entry point of `python -m casino`."""

import sys

from .cli import main

sys.exit(main())
