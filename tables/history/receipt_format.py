"""A hand's receipt, as the API gives it and as a file holds it. ``docs/record.md`` specifies it."""

from typing import Annotated

from pydantic import Field

from audit.presenters.answers import Answer

RECEIPT_VERSION = 1

Count = Annotated[int, Field(ge=0, lt=2**53)]
CardName = Annotated[str, Field(pattern="^[2-9TJQKA][cdhs]$")]
Salt = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]


class ProvedEntry(Answer):
    """An entry of the log, with the proof that it is under the receipt's checkpoint."""

    entry: str
    """The leaf itself: these characters in UTF-8."""
    index: Count
    """The leaf's, counted from 0."""
    proof: list[str]
    """In the order of RFC 6962. Every hash is in base64."""


class OpenedPlace(Answer):
    """The card at one place in the pack, with the proof that it was committed to."""

    packet: Count
    """0 for the pack, and 1 or more for a packet that was reshuffled."""
    depth: Count
    """0 for the top card."""
    card: CardName
    salt: Salt
    proof: list[str]


class OpenedPass(Answer):
    """A move that passed cards to the receipt's holder, with the salt of its commitment."""

    move: Count
    cards: list[CardName]
    salt: Salt | None
    """Null if the giver ran out of time. The rules then chose the cards, and none was logged."""


class HandReceipt(Answer):
    """The proof of one player's cards, and of those that the table saw, in a finished hand."""

    receipt: int
    """The version of this format."""
    hand: int
    seat: int
    public_key: str
    """The key that signed `signed_note`. Trust it only if it is the one that you have kept."""
    signed_note: str
    """The checkpoint that covers every entry."""
    log: list[ProvedEntry]
    """The commitment to the secret, the player's own randomness, the start, and every move."""
    places: list[OpenedPlace]
    passes: list[OpenedPass]
