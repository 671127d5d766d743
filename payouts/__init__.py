"""Money: players, the double-entry books, and pay tables."""
