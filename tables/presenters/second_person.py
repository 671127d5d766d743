"""The engine's explanation of a pot, reworded for one of its players."""

import re

# Every verb of an explanation that changes with its subject.
_VERBS = {
    "wins": "win",
    "beats": "beat",
    "surrenders": "surrender",
    "folds": "fold",
    "loses": "lose",
    "is": "are",
}


def addressed_to(seat: int, explanation: str) -> str:
    """Call a seat "you": `Seat 2 wins the main pot` becomes `You win the main pot`."""

    def reword(named: re.Match[str]) -> str:
        you = "You" if named[0].startswith("S") else "you"
        return f"{you} {_VERBS[named['verb']]}" if named["verb"] else you

    return re.sub(rf"\b[Ss]eat {seat}\b(?: (?P<verb>{'|'.join(_VERBS)})\b)?", reword, explanation)
