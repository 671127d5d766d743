"""Cards, written rank then suit: ``As``, ``Td``. ``??`` is a card that nobody has named."""

import re
from collections.abc import Iterable
from typing import TypeAlias

from .errors import Illegal

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
UNKNOWN: Card = "??"
PACK: Cards = tuple(rank + suit for rank in RANKS for suit in SUITS)
RANK: dict[Card, int] = {card: RANKS.index(card[0]) + 2 for card in PACK}
ACE = 14
KING = 13
QUEEN = 12
JACK = 11
LOW_RANK = {card: 1 if rank == ACE else rank for card, rank in RANK.items()}

# Phones follow a suit symbol with a variation selector, which is dropped with the separators.
_AS_TYPED = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", "\ufe0e\ufe0f")
_TOKEN = re.compile(r"10[^\s,]|[^\s,]{1,2}")
_SPELLINGS = (
    {card.lower(): card for card in PACK}
    | {f"10{suit}": f"T{suit}" for suit in SUITS}
    | {UNKNOWN: UNKNOWN}
)


def parse_cards(text: str) -> Cards:
    """Read cards as people type them: ``TsAh``, ``10s ah``, ``10♠, A♥``."""
    cards = []
    for token in _TOKEN.findall(text.translate(_AS_TYPED)):
        card = _SPELLINGS.get(token.lower())
        if card is None:
            raise Illegal(
                "unknown_card",
                f"{token!r} is not a card. Write a rank (2-9, T, J, Q, K, A) "
                "and then a suit (c, d, h, s).",
            )
        cards.append(card)
    return tuple(cards)


def known(cards: Iterable[Card]) -> Cards:
    """Return the cards that have been named, leaving out each ``??``."""
    return tuple(card for card in cards if card != UNKNOWN)


def high_card_order(card: Card) -> tuple[int, str]:
    """Return a sort key by rank, aces high, and then by suit.

    It is for the few rules in which suits decide: clubs, diamonds, hearts, spades.
    """
    return RANK[card], card[1]


def low_card_order(card: Card) -> tuple[int, str]:
    """Return a sort key by rank, aces low, and then by suit."""
    return LOW_RANK[card], card[1]


def unseen(count: int) -> Cards:
    """Return ``count`` unknown cards."""
    return (UNKNOWN,) * count
