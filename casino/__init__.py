"""The project: settings, URLs, Celery, the `casino` command, the demo and its bots."""

from audit.moved import keep_old_paths

keep_old_paths(__file__)
