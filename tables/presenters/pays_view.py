"""A banked game's pay tables, and the side bets at fixed odds that a table offers."""

from collections.abc import Sequence

from audit.presenters.answers import Answer

from ..rules.bank import Bank
from ..state.table_state import TableState
from ..wagers import fixed_odds


class PaysView(Answer):
    """What one wager of a banked game pays."""

    option: str
    """The name under which a hand's terms record these odds."""
    title: str
    """Such as `Ante bonus`."""
    meaning: str
    hands: list[str]
    """From the weakest up."""
    pays: list[int]
    """To one, for each of `hands`."""


class SideBetOffer(Answer):
    """A side bet at fixed odds that can go with an ante."""

    name: str
    """Its key in `side_stakes`, such as `pair_plus`."""
    title: str
    least: int
    most: int


def pays_views(bank: Bank, version: Sequence[int] = ()) -> list[PaysView]:
    """Show what each wager pays under a version of the pay table, or else at the usual odds."""
    odds = bank.odds_by_option(version)
    return [
        PaysView(
            option=pays.option,
            title=pays.title,
            meaning=pays.meaning,
            hands=list(pays.names),
            pays=odds[pays.option],
        )
        for pays in bank.pay_tables
    ]


def side_bet_offers(state: TableState) -> list[SideBetOffer]:
    return [SideBetOffer(**bet._asdict()) for bet in fixed_odds.offered(state)]
