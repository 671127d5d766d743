"""Who sees which cards. Every view and every log line gets its cards from here."""

from collections.abc import Iterable
from dataclasses import replace

from .cards import UNKNOWN, Cards, unseen
from .moves import Event, Move
from .state import Hand


def down_cards(hand: Hand, who: int, viewer: int | None) -> Cards:
    """The down cards of ``who``, as the player ``viewer`` (or an onlooker) sees them."""
    down = hand.holder(who).down
    return down if who == viewer and who >= 0 else unseen(len(down))


def as_seen(move: Move, events: Iterable[Event]) -> Move:
    """A move with every card masked that its events did not make public."""
    public = {card for event in events for card in event.cards}
    return replace(move, cards=tuple(card if card in public else UNKNOWN for card in move.cards))
