"""The database backend: PostgreSQL, with a cheaper health check."""
