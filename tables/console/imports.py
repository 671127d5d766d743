"""Importing players from a CSV file."""

from django.views import View

PAGES: list[tuple[str, type[View], str]] = []
