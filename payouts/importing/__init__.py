"""Importing players and their opening balances from a CSV file."""
