"""Working with PostgreSQL: hand-written statements, append-only guards, and look-ups."""
