"""Side bets at fixed odds, such as Pair Plus: what a table offers, and checking a seat's stakes.

Once a hand starts they are among its terms, and the engine pays them with the ante. The
progressive side bet is in ``side_bets.py``.
"""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from audit.problems import INVALID
from payouts.currency import money_refusal

from ..problems import OUT_OF_RANGE
from ..rules.stakes import side_bet_limits
from ..state.table_state import TableState

# What one seat stakes on each side bet, by the bet's name.
SideStakes: TypeAlias = Mapping[str, int]


class Offered(NamedTuple):
    """A side bet that a table takes, and its limits."""

    name: str
    title: str
    least: int
    most: int


def offered(state: TableState) -> list[Offered]:
    """List the table's side bets at fixed odds."""
    bank = state.game.bank
    table = state.table
    # The demo's replay table deals any game, with no stakes of its own for it.
    if bank is None or "max_ante" not in table.stakes:
        return []
    return [
        Offered(bet.name, bet.title, *side_bet_limits(bet, table.stakes, table.house))
        for bet in bank.side_bets
    ]


def checked(state: TableState, seat: int, stakes: SideStakes) -> dict[str, int]:
    """Return a seat's stakes without any of 0. Refuse one that the table does not take."""
    bets = {bet.name: bet for bet in offered(state)}
    for name, stake in stakes.items():
        if name not in bets:
            names = ", ".join(bets) or "none"
            raise INVALID(f"{state.game.name} has no side bet {name[:40]!r}. It has: {names}.")
        bet = bets[name]
        if stake and not bet.least <= stake <= bet.most:
            raise money_refusal(
                OUT_OF_RANGE,
                f"Seat {seat}: {bet.title} is from {{least}} to {{most}}, not {{given}}.",
                least=bet.least,
                most=bet.most,
                given=stake,
            )
        state.require_whole_chips(f"Seat {seat}: {bet.title}", stake)
    return {name: stake for name, stake in stakes.items() if stake}


def at_risk(state: TableState, ante: int, stakes: SideStakes | None) -> int:
    """Return the most that a seat can lose to the bank: its ante, the call and these stakes."""
    return state.antes_to_play * ante + sum((stakes or {}).values())
