"""The rules of the games, as pure functions. Cards and chance are passed in."""

# Recorded with every hand. Raise it when a change alters how a recorded hand plays out.
RULES_VERSION = 2
