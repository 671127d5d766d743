"""What the record of a hand proves, which depends on how much of its play was entered."""

from ..log.ledger import UNOPENED
from ..models import HandRecord

FAILS_ITS_CHECK = "The record fails its check, so it proves nothing as it stands."
_BY_TRACKING = {
    "seats": (
        "The record proves who was dealt in, and the rake and time charges that the dealer "
        "entered. It has no cards, bets, pot or winner."
    ),
    "results": (
        "The record proves who was dealt in, and the pot, winners, rake and time charges that the "
        "dealer entered. It has no cards or bets, so not what each seat put in."
    ),
}
_VOID_UNFOLLOWED = (
    "The record proves who was dealt in, and the answers on which the hand was ruled void. "
    "It has no cards or bets."
)
_NETS_ALONE = (
    "The record proves what the dealer entered as each seat's win or loss, and that the books "
    "paid it. It has no cards or bets."
)
_VOID_UNOPENED = (
    "The record proves who was dealt in, the moves that the table saw, and that no chip changed "
    "hands. Its hidden cards cannot be known, as their key was lost."
)
_EVERY_MOVE = (
    "The record proves every move that was entered, that the rules give this result from them, "
    "and that the books paid it."
)


def what_it_proves(record: HandRecord) -> str:
    """Say in a sentence or two what can be known from a hand's record, and what cannot."""
    if UNOPENED in record.irregularities:
        return _VOID_UNOPENED
    if record.tracking in _BY_TRACKING:
        return _VOID_UNFOLLOWED if record.status == "void" else _BY_TRACKING[record.tracking]
    return _NETS_ALONE if record.status == "unverified" else _EVERY_MOVE
