"""The project: settings, URLs, Celery, the `casino` command, the demo and its bots."""
