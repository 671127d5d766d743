from casino.settings import *  # noqa: F403
from casino.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.support.bare"]
ROOT_URLCONF = "tests.support.bare.urls"
