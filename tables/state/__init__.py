"""A table as it is loaded for one command: its seats, its turns and its hand in play."""
