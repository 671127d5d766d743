"""A tournament's terms, levels, seating, places and prizes. Chance is passed in."""
