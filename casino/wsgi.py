"""The web application. While one process runs it, the clocks know that players can be served."""

import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from .gateway import Gateway

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
application = Gateway(
    get_wsgi_application(), settings.WEB_THREADS, settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0
)
get_resolver().check()  # Import every view now, and not during the first player's turn.

from tables.pulse import start_web_heartbeat  # noqa: E402  (It needs the models to be loaded.)

start_web_heartbeat(application.can_serve)
