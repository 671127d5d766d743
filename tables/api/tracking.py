"""The routes of tables whose hands are not followed."""

from django.urls import URLPattern

at_a_table: list[URLPattern] = []
elsewhere: list[URLPattern] = []
