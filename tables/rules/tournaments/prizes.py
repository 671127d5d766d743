"""Dividing the prize pool among the places, to the last minor unit."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from ..chips import round_down
from .terms import TournamentTerms

# ``verify`` works old prizes out again by these, so they are never changed.
_SMALL_FIELDS = ((4, (100,)), (7, (65, 35)), (20, (50, 30, 20)))
_PERCENT_PAID = 15


def usual_shares(entries: int) -> Sequence[int | Fraction]:
    """Return the places' shares. Above 20 entries, the nth place has one nth of the first."""
    for most, shares in _SMALL_FIELDS:
        if entries <= most:
            return shares
    places = -(-entries * _PERCENT_PAID // 100)
    return [10**9 // place for place in range(1, places + 1)]


def shares_for(terms: TournamentTerms, entries: int) -> Sequence[int | Fraction]:
    """Return the share of each place that is paid, in a field of some size."""
    fitting = [band for band in terms.prizes if band.entries <= entries]
    if not fitting:
        return usual_shares(entries)
    return max(fitting, key=lambda band: band.entries).shares[:entries]


def prizes(terms: TournamentTerms, entries: int, pool: int) -> list[int]:
    """List the prizes from first place down. What rounding leaves over goes to the first."""
    shares = shares_for(terms, entries)
    whole = sum(shares)
    amounts = [int(pool * share // whole) for share in shares]
    if amounts[-1] >= terms.rounding:
        amounts = [round_down(amount, terms.rounding) for amount in amounts]
    amounts[0] += pool - sum(amounts)
    return amounts


def apportion(amount: int, weights: Mapping[int, int | Fraction]) -> dict[int, int]:
    """Divide an amount by weight. Odd units go to the largest remainders, then the lowest keys."""
    whole = sum(weights.values())
    exact = {key: Fraction(amount * weight, whole) for key, weight in weights.items()}
    parts = {key: int(part) for key, part in exact.items()}
    by_remainder = sorted(exact, key=lambda key: (parts[key] - exact[key], key))
    for key in by_remainder[: amount - sum(parts.values())]:
        parts[key] += 1
    return parts
