"""What only a live table has: a dealer's entries, real chips, and irregularities."""
