"""Setting up a rated table."""

from django.views import View

PAGES: list[tuple[str, type[View], str]] = []
