"""A hand from its deal to its settlement, at a table of either kind."""
