"""Clients that play against the demo, through the public API."""
