"""The text form of a hand: PHH, with extensions. ``docs/notation.md`` describes it."""

# Recorded with every hand. Additions keep the number; a changed meaning would raise it.
NOTATION_VERSION = 1
