"""Running the service: backups, database roles, logs, and verifying the record."""
