"""The error that ends a `casino` command with a message."""


class Failure(Exception):
    """Something that the person at the terminal can put right. It is shown with no traceback."""
