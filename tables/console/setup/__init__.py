"""The set-up of tables, pay tables, jackpots, staff and devices."""
