"""The set-up of tables, pay tables, staff and devices."""
