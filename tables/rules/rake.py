"""The house's share of a pot."""

from .chips import round_down
from .house import Amount, Count, Flag
from .pots import Layer, take_from
from .state import Hand

_BASIS_POINTS_IN_WHOLE = 10_000
RAKE_OPTIONS = (
    Count(
        "rake_basis_points",
        "The rake, in hundredths of a percent: 500 is 5%.",
        default=0,
        least=0,
        most=2000,
    ),
    Amount("rake_cap", "The most that is raked from one hand.", None),
    Flag("no_flop_no_drop", "No rake from a hand that ends in its first round of betting.", False),
)


def take_rake(hand: Hand, pots: list[Layer]) -> tuple[int, list[Layer]]:
    """Return the rake, and what it leaves of each pot. It comes from the main pot first."""
    house = hand.terms.house
    if not house["rake_basis_points"] or is_spared(hand):
        return 0, pots
    rake = sum(pot.amount for pot in pots) * house["rake_basis_points"] // _BASIS_POINTS_IN_WHOLE
    if house["rake_cap"]:
        rake = min(rake, house["rake_cap"])
    rake = round_down(rake, hand.terms.chip)
    if rake:
        hand.announce("rake", amount=rake)
    return rake, take_from(pots, rake)


def is_spared(hand: Hand) -> bool:
    """Return whether nothing is taken from a hand, under "no flop, no drop"."""
    return bool(hand.terms.house.get("no_flop_no_drop")) and _ended_early(hand)


def _ended_early(hand: Hand) -> bool:
    """Return whether the hand was won by the end of its first round of betting."""
    if hand.terms.house.get("bomb"):
        return False  # Its first round comes after the flop.
    steps = hand.game.steps
    first = next((place for place, step in enumerate(steps) if step.label == "betting"), None)
    return first is not None and hand.won_in is not None and hand.won_in <= first
