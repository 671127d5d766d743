"""The ASGI application: Django, behind the gateway.

While one process runs it, the clocks know that players can be served.
"""

import gc
import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django = get_wsgi_application()
get_resolver().check()  # Import every view now, and not during the first player's turn.

from .web.gateway import Gateway  # noqa: E402  (It needs the models to be loaded.)

application = Gateway(
    django,
    threads=settings.WEB_THREADS,
    action_threads=settings.ACTION_THREADS,
    most_bytes=settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0,
)
gc.freeze()  # A full collection would otherwise walk all of Django, and stall every request.
