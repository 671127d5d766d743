"""Money: players, the double-entry books, and pay tables."""

from audit.moved import keep_old_paths

keep_old_paths(__file__)
