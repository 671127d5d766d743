"""The whole service on one machine: a data directory, a private PostgreSQL, and processes."""
