"""Importing players from a CSV file."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
