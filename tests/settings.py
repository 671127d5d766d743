"""The product's own settings, on a data directory that belongs to this test process."""

import os
import tempfile
import uuid

for name in [
    name for name in os.environ if name.startswith(("CASINO_", "CELERY_", "DATABASE_URL"))
]:
    if name != "CASINO_POSTGRES_BIN":
        del os.environ[name]
os.environ["CASINO_DATA_DIR"] = f"{tempfile.gettempdir()}/casino-test-{uuid.uuid4().hex}"

from casino.settings import *  # noqa: E402, F403

SECRET_KEY = "a secret key for tests"
CARD_KEY = "a card key for tests"
PIN_KEY = "a PIN key for tests"
SIGNING_KEY = "a signing key for tests"
ALLOWED_HOSTS = ["testserver"]
PASSWORD_HASHERS = ["tests.support.hashers.QuickHasher"]
STAFF_IDLE_MINUTES = 24 * 60  # Tests move time on by hours.
PLAYER_IDLE_SECONDS = 10**9
REQUESTS_PER_SECOND = 10**6
