"""The demo: its tables and accounts, and the routes that exist only in it."""
