"""The ways in which the rules say no."""


class Illegal(Exception):
    """A set-up or a move that the rules refuse. The reason never names a hidden card's holder."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason


class HiddenClash(Illegal):
    """A move disagrees with hidden cards, so the refusal itself tells a secret."""

    def __init__(self, reason: str, code: str = "duplicate_card") -> None:
        super().__init__(code, reason)


def bad_setup(reason: str) -> Illegal:
    """Return the error to raise for terms under which a hand cannot be played."""
    return Illegal("invalid_setup", reason)
