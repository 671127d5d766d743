"""The versions of the rules, and all that differs between them.

A hand is always played under the version that it records. One engine plays every version: where
they differ, it asks ``terms.rule_set``. A new house option needs no entry here, as it is off in
every hand that was dealt before it.
"""

from dataclasses import dataclass, replace

from . import RULES_VERSION
from .errors import Illegal


@dataclass(frozen=True, slots=True)
class RuleSet:
    """The points on which the versions differ. The defaults are today's."""

    # In deuce-to-seven, A-5-4-3-2 is a straight, and not ace high.
    ace_low_straight: bool = False
    # Nobody may muck once anyone is all-in, whatever the option ``show_all_in``.
    all_in_shows_all: bool = False
    # A raise needs an opponent who can call the present bet and more, and not just one with chips.
    raise_needs_cover: bool = False
    # Standing pat ends the last player's time to correct a draw, under either rulebook.
    pat_hand_is_served: bool = False
    # Who asked for too many cards discards only after the draw, and a timeout takes the last drawn.
    extra_cards_go_last: bool = False
    # Who asked for too many may discard a card that was drawn.
    may_discard_drawn_card: bool = False
    # Near the end of the pack, any discard of another player's may be entered as drawn.
    any_card_at_end_of_pack: bool = False


RULE_SETS = {
    1: RuleSet(
        ace_low_straight=True,
        all_in_shows_all=True,
        raise_needs_cover=True,
        pat_hand_is_served=True,
        extra_cards_go_last=True,
        may_discard_drawn_card=True,
        any_card_at_end_of_pack=True,
    ),
    2: RuleSet(),
}
# For a hand file that states no version: today's results, and any line that was ever accepted.
WITH_OLD_LINES = replace(
    RULE_SETS[RULES_VERSION], may_discard_drawn_card=True, any_card_at_end_of_pack=True
)


def require_known(version: int, what: str = "rules", newest: int = RULES_VERSION) -> None:
    """Refuse a hand whose rules, or one of whose formats, this release does not know."""
    if version > newest:
        raise Illegal(
            "newer_version",
            f"The hand has version {version} of the {what}, and this release knows only up to "
            f"version {newest}. Upgrade to the release that dealt it.",
        )
    if version < 1:
        raise Illegal("invalid_setup", f"There is no version {version} of the {what}.")
