"""Who sees which cards. Every view and every log line gets its cards from here."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import dropwhile
from typing import Any

from .cards import UNKNOWN, Cards, unseen
from .moves import DRAWS, Event, Move, Verb
from .state import Hand, Player
from .steps.drawing import unseen_drawn_cards

_DECLARED = {Verb.CHECK_OR_CALL: True, Verb.FOLD: False}
_STRANGER = Player()


def down_cards(hand: Hand, who: int, viewer: int | None) -> Cards:
    """Return the down cards of ``who``, as the player ``viewer`` (or an onlooker) sees them."""
    down = hand.holder(who).down
    if who != viewer or who < 0:
        return unseen(len(down))
    hidden = unseen_drawn_cards(hand, who)
    return down[: len(down) - hidden] + unseen(hidden)


def own_secrets(hand: Hand, who: int, viewer: int | None) -> dict[str, Any]:
    """Return what a player has chosen and thrown away, which only that player is told."""
    player = hand.players[who] if who == viewer else _STRANGER
    return {
        "aside": player.aside,
        "discards": player.discards,
        "declared_in": _DECLARED.get(player.choice) if player.choice else None,
    }


def events_for(hand: Hand, viewer: int | None, since: int = 0) -> list[Event]:
    """Return what the table saw from event ``since`` on, less the draws that go untold now."""
    untold = set(range(len(hand.players))) - _told_draws(hand) - {viewer}
    if not untold:
        return list(hand.events[since:])
    told: list[Event] = []
    for event in hand.events[since:]:
        if event.player not in untold or event.kind not in (*DRAWS, "draw"):
            told.append(event)
        elif event.kind in DRAWS:
            if told[-1:] == [Event("timeout", event.player)]:
                told.pop()  # It would say that the player stood pat.
            told.append(Event("drew", event.player))
    return told


def _told_draws(hand: Hand) -> set[int]:
    """Return the players of whom everybody is still told how many cards they drew."""
    everybody = set(range(len(hand.players)))
    drawing = not hand.result and hand.current.label == "draw"
    if drawing or not hand.game.has_option("tell_draws"):
        return everybody
    since = dropwhile(lambda event: event.kind not in DRAWS, hand.events)
    if hand.result or any(event.kind == "bet" for event in since):
        return set()
    return everybody if hand.terms.house["tell_draws"] else {max(everybody)}


def blindfolded(hand: Hand) -> Hand:
    """Copy the hand without its hidden cards, so its offers and refusals tell nothing of them."""
    blind = hand.copy()
    for holder in blind.holders:
        holder.down = unseen(len(holder.down))
    for player in blind.players:
        player.aside = unseen(len(player.aside))
        player.discards = unseen(len(player.discards))
    if blind.opening:
        blind.opening = blind.opening._replace(cards=unseen(len(blind.opening.cards)))
    return blind


def is_secret(move: Move, events: Iterable[Event]) -> bool:
    """Return whether the table was told only that a choice was made, and not which."""
    return move.verb != Verb.TIMEOUT and any(event.kind == "chose" for event in events)


def as_seen(move: Move, events: Iterable[Event]) -> Move:
    """Return a move with every card masked that its events did not make public."""
    public = {card for event in events for card in event.cards}
    return replace(move, cards=tuple(card if card in public else UNKNOWN for card in move.cards))
