"""Whether the service is up, and how fast it answers."""
