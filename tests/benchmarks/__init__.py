"""Each benchmark gets a new data directory, with Django set up on it."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

import django

from casino.embedded.data_dir import DataDir

DIRECTORY = Path(tempfile.mkdtemp(prefix="casino-bench-"))
atexit.register(shutil.rmtree, DIRECTORY)
os.environ.pop("DATABASE_URL", None)
os.environ |= {"CASINO_DATA_DIR": str(DIRECTORY / "data")}
os.environ |= {"DJANGO_SETTINGS_MODULE": "casino.settings"}
DataDir.from_environment().create()
django.setup()
