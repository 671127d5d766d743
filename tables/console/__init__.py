"""The console: the pages of the Django admin. Each is a thin caller of the services."""
