"""Comps: what a room gives back for play, as meals and the like. They are never cash."""
