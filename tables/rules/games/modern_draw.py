"""Five-card draw as a card room deals it: for high, with a small and a big blind."""

from dataclasses import replace

from ..game import best_of_all
from .lowball import SINGLE_DRAW

MODERN_DRAW = replace(
    SINGLE_DRAW,
    code="modern-draw",
    name="Five-card draw with blinds",
    rules="Each player gets five cards. All bet, draw once, and bet again. The best hand wins.",
    rank=best_of_all,
    phh=False,
)
