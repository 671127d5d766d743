"""The error of a command."""


class Failure(Exception):
    """Something that the person at the terminal can put right. It is shown with no traceback."""
