"""Thirteen cards as the three rows of Chinese Poker."""

from typing import Literal

from audit.presenters.answers import Answer

from ..rules.cards import Cards
from ..rules.steps.rows import ROWS, out_of_order, rank_rows


class RowView(Answer):
    """One row of a hand of Chinese Poker."""

    cards: list[str]
    hand: str
    """Such as `a pair of kings`."""


class RowsView(Answer):
    """A hand of Chinese Poker, as it is set."""

    front: RowView
    middle: RowView
    back: RowView
    foul: bool
    """A foul hand loses every row to each hand that is not foul."""
    too_strong: list[Literal["front", "middle"]]
    """The rows that make it foul, by beating the row behind."""


def rows_view(cards: Cards) -> RowsView:
    """Show thirteen known cards as rows. They are in the order of a `set`: the front first."""
    ranked = rank_rows(cards)
    rows = {
        name: RowView(cards=list(cards[part]), hand=ranked[name].name)
        for name, part in ROWS.items()
    }
    too_strong = out_of_order(ranked)
    return RowsView(**rows, foul=bool(too_strong), too_strong=too_strong)
