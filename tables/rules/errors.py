"""The ways in which the rules say no."""

from collections.abc import Mapping


class Illegal(Exception):
    """A set-up or a move that the rules refuse. The reason never names a hidden card's holder.

    A reason that names amounts also comes as a ``template``, with a ``{name}`` for each of
    ``amounts``, so that whoever knows the currency can word them as money.
    """

    def __init__(
        self, code: str, reason: str, template: str = "", amounts: Mapping[str, int] | None = None
    ) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason
        self.template = template
        self.amounts = dict(amounts or {})


class HiddenClash(Illegal):
    """A move disagrees with hidden cards, so the refusal itself tells a secret."""

    def __init__(self, reason: str, code: str = "duplicate_card") -> None:
        super().__init__(code, reason)


def bad_setup(reason: str) -> Illegal:
    """Return the error to raise for terms under which a hand cannot be played."""
    return Illegal("invalid_setup", reason)
