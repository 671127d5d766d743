"""The database backend: PostgreSQL, with a cheaper health check and a watch for silence."""
