"""What a dealer says of a hand's money: its rake, its drop, its pot and its winners, checked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings

from audit.policy import bounds
from audit.problems import INVALID
from payouts import currency
from payouts.currency import money_refusal

from ..problems import OUT_OF_RANGE
from ..promotions import drops
from ..rules.button import clockwise
from ..rules.chips import round_down
from ..rules.pots import divide
from ..rules.promotions.drop import drop_due
from ..rules.promotions.terms import Drop
from ..state.table_state import TableState

_BASIS_POINTS_IN_WHOLE = 10_000
_MOST_RAKE_STEPS = 8


@dataclass(frozen=True)
class Takings:
    """A hand's money as it is entered. ``pot`` is before the rake.

    ``winners`` has what each seat took, or ``None`` for each if they split the pot evenly. Left
    out, ``rake`` is what the table's terms take from the pot, and ``promotional_drop`` likewise.
    """

    rake: int | None = None
    pot: int | None = None
    winners: Mapping[int, int | None] = field(default_factory=dict)
    promotional_drop: int | None = None


def checked(
    state: TableState,
    takings: Takings,
    *,
    with_result: bool,
    button: int = 0,
    drop: Drop | None = None,
    players: int = 0,
) -> dict[str, Any]:
    """Check a hand's money, and return its ``pot``, ``rake`` and ``winners`` as they are logged.

    So is what it paid of any ``drop``, which depends on how many ``players`` were dealt in.
    """
    pot = takings.pot or 0
    if with_result and not (pot and takings.winners):
        raise INVALID("This table tracks results. Give the pot, and who won it.")
    if not with_result and (pot or takings.winners):
        raise INVALID("This table tracks only seats. Give the rake alone, with no pot or winner.")
    bounds.MONEY_OR_NONE.check(pot, "The pot")
    rake = rake_due(state, pot) if takings.rake is None else takings.rake
    _check_rake(state, rake, pot)
    due = drop_due(drop, pot or None, players, state.chip) if drop else 0
    dropped = takings.promotional_drop
    if dropped is None:
        dropped = due if drop and rake >= least_rake_with_drop(state, drop, pot) else 0
    drops.check_entered(dropped, due)
    taken = "the rake and the drop" if dropped else "the rake"
    shares = (
        _shares(state, takings.winners, pot - rake - dropped, button, taken) if with_result else {}
    )
    winners = [{"seat": seat, "amount": amount} for seat, amount in sorted(shares.items())]
    money = {"pot": pot, "rake": rake, "winners": winners}
    return money | drops.as_logged(drop.version if drop else None, dropped)


def least_rake_with_drop(state: TableState, drop: Drop, pot: int = 0) -> int:
    """Return the least rake from which a hand is taken to have paid the drop too.

    A pot that goes unraked pays none. With no ``pot`` entered, the rake shows how large it was.
    """
    return min(1, rake_due(state, pot)) if pot else rake_due(state, drop.least_pot)


def rake_due(state: TableState, pot: int) -> int:
    """Return what the table's terms take from a pot."""
    house = state.table.house
    rake: int = pot * house.get("rake_basis_points", 0) // _BASIS_POINTS_IN_WHOLE
    return round_down(min(rake, house.get("rake_cap") or rake), state.chip)


def usual_rakes(state: TableState) -> list[int]:
    """List the rakes to offer as buttons: none, and then even steps up to the table's cap."""
    house = state.table.house
    if not house.get("rake_basis_points"):
        return [0]
    cap = house.get("rake_cap")
    sizes = sorted({state.chip, *(size for size in settings.CHIPS if size % state.chip == 0)})
    if not cap:
        step = next((size for size in sizes if size >= 10 ** currency.decimals()), sizes[-1])
        return [step * times for times in range(_MOST_RAKE_STEPS + 1)]
    step = next((size for size in sizes if size * _MOST_RAKE_STEPS >= cap), cap)
    finer = max((size for size in sizes if size < step), default=step)
    if step > cap / 2:  # Too coarse to be of use, so offer the first steps of a smaller chip.
        step = finer
    return [*range(0, cap, step)[:_MOST_RAKE_STEPS], cap]


def _check_rake(state: TableState, rake: int, pot: int) -> None:
    """Refuse a rake beyond the table's terms. A dealer may always take less."""
    bounds.MONEY_OR_NONE.check(rake, "The rake")
    house = state.table.house
    if rake and not house.get("rake_basis_points"):
        raise OUT_OF_RANGE("This table takes no rake.")
    state.require_whole_chips("The rake", rake)
    most = rake_due(state, pot) if pot else house.get("rake_cap") or rake
    if rake > most:
        whose = "The rake of this pot" if pot else "The rake"
        reason = f"{whose} is at most {{most}}, not {{given}}."
        raise money_refusal(OUT_OF_RANGE, reason, most=most, given=rake)


def _shares(
    state: TableState, winners: Mapping[int, int | None], pushed: int, button: int, taken: str
) -> dict[int, int]:
    """Return what each winner took. In an even split, odd chips go from the button's left.

    ``taken`` names what came off the pot, for a refusal.
    """
    named = {seat: amount for seat, amount in winners.items() if amount is not None}
    if not named:
        return divide(pushed, clockwise(winners, button), state.chip)
    if len(named) < len(winners):
        raise INVALID("Give an amount for every winner, or for none to split the pot evenly.")
    for seat, amount in named.items():
        bounds.MONEY.check(amount, f"The share of seat {seat}")
    if sum(named.values()) != pushed:
        raise money_refusal(
            OUT_OF_RANGE,
            f"The winners' shares come to {{given}}, but the pot after {taken} is {{due}}.",
            given=sum(named.values()),
            due=pushed,
        )
    return named
