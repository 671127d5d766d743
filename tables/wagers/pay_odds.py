"""Proposing and approving a pay table, and its exact odds.

Each process counts a game's deals once, when first asked.
"""

from __future__ import annotations

import threading
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from audit.actors import Actor
from audit.policy.permissions import Permission, require
from audit.problems import INVALID
from payouts import pay_tables
from payouts.models import PayTable

from ..problems import FAVOURS_PLAYER
from ..rules.bank import Bank, Pays
from ..rules.games import GAMES
from ..rules.games.caribbean import CARIBBEAN
from ..rules.odds import games

if TYPE_CHECKING:
    from ..rules.odds.counting import Counts
    from ..rules.odds.pricing import Odds
    from ..rules.odds.strategy import Strategies

# The games whose deals ``rules.odds`` counts. Any other has no exact odds, or theoretical win.
PRICED_GAMES = tuple(code for code, game in GAMES.items() if games.can_count(game))

_counting = threading.Lock()


class SideBetOdds(NamedTuple):
    """The exact odds of a side bet at fixed odds."""

    odds: Odds
    with_ante: Fraction  # The covariance of a stake of one with the same seat's ante of one.


def odds_of(
    pays: Sequence[int],
    max_payout: int | None = None,
    ante: int = 1,
    call_antes: int | None = None,
    game: str = CARIBBEAN.code,
) -> Odds:
    """Return a pay table's exact odds, for this ante under a maximum payout if there is one."""
    cap = Fraction(max_payout, ante) if max_payout else None
    return _priced(game, tuple(pays), cap, call_antes or bank_of(game).call_antes)


def side_bet_odds(pays: Sequence[int], game: str) -> dict[str, SideBetOdds]:
    """Return the exact odds of each of a game's side bets under a pay table, by its name."""
    return _priced_side_bets(game, tuple(pays))


def strategies_for(
    pays: Sequence[int],
    max_payout: int | None = None,
    ante: int = 1,
    call_antes: int | None = None,
    game: str = CARIBBEAN.code,
) -> Strategies:
    """Return how best to play under a pay table, and what simpler ways cost."""
    cap = Fraction(max_payout, ante) if max_payout else None
    return _strategies(game, tuple(pays), cap, call_antes or bank_of(game).call_antes)


def is_priced(game: str) -> bool:
    return game in GAMES and games.can_count(GAMES[game])


def bank_of(code: str) -> Bank:
    """Return a game's bank, or refuse a game that has no pay table."""
    game = GAMES.get(code.lower())
    if not (game and game.bank and game.bank.pay_tables):
        raise INVALID(f"There is no game {code!r} with a pay table.")
    return game.bank


def declared_pays(code: str) -> Pays:
    """Return the lines of a game's first pay table, or refuse a game that has none."""
    return bank_of(code).pay_tables[0]


def whole_version(
    game: str,
    pays: Sequence[int],
    more_pays: Mapping[str, Sequence[int]] | None = None,
    start_from: Sequence[int] = (),
) -> list[int]:
    """Check the odds of a game's first pay table and of any others, and join them as a version.

    A pay table that ``more_pays`` leaves out is as in ``start_from``, or else has its usual odds.
    """
    bank = bank_of(game)
    first, *others = bank.pay_tables
    options = [each.option for each in others]
    for option in more_pays or {}:
        if option not in options:
            names = ", ".join(options) or "nothing"
            raise INVALID(f"more_pays cannot have {option[:40]!r}. This game's can have: {names}.")
    house = {**bank.odds_by_option(start_from), **(more_pays or {}), first.option: pays}
    for each in bank.pay_tables:
        if not each.as_option().accepts(house[each.option]):
            name = "pays" if each is first else each.option
            raise INVALID(f"{name} must be {each.as_option().takes}.")
    return bank.as_version(house)


def propose(
    actor: Actor,
    name: str,
    pays: Sequence[int],
    game: str = CARIBBEAN.code,
    more_pays: Mapping[str, Sequence[int]] | None = None,
) -> PayTable:
    """Add the next version of one of a game's pay tables, for another supervisor to approve.

    Odds that ``more_pays`` leaves out stay as in the latest approved version of that name.
    """
    require(actor, Permission.SET_UP_PAY_TABLES)
    approved = PayTable.objects.filter(name=name, game=game.lower(), approval__isnull=False)
    last = approved.order_by("version").last()
    version = whole_version(game, pays, more_pays, last.pays if last else ())
    return pay_tables.add_version(actor, name, version, game.lower())


def approve(actor: Actor, number: int, *, favours_player: bool = False) -> PayTable:
    """Approve a pay table, recording the house's edge on the ante if the game is priced.

    One that favours the player on any wager is approved only by one who says that they know.
    """
    require(actor, Permission.SET_UP_PAY_TABLES)
    pay_table = pay_tables.find_pay_table(number)
    if not is_priced(pay_table.game):
        return pay_tables.approve(actor, number, house_edge=None)
    edge = odds_of(pay_table.pays, game=pay_table.game).house_edge
    if not favours_player:
        _require_edge(edge)
        for name, side_bet in side_bet_odds(pay_table.pays, pay_table.game).items():
            _require_edge(side_bet.odds.house_edge, f" on {bank_of(pay_table.game).words[name]}")
    return pay_tables.approve(actor, number, f"{float(edge):.6%}")


def usual_version(game: str) -> PayTable | None:
    """Return the first approved version with a game's usual odds, which a table gets by default.

    Without one, a table that chooses none pays those odds all the same.
    """
    usual = list(bank_of(game).standard_pays)
    found = PayTable.objects.filter(game=game, pays=usual, approval__isnull=False)
    return found.order_by("pk").first()


def _require_edge(edge: Fraction, wager: str = "") -> None:
    if edge <= 0:
        raise FAVOURS_PLAYER(
            f"With this pay table the player has an edge of {float(-edge):.3%}{wager}."
        )


@lru_cache(maxsize=1024)
def _priced(game: str, pays: tuple[int, ...], cap: Fraction | None, call: int) -> Odds:
    """Price a pay table whose payout is capped at ``cap`` antes."""
    from ..rules.odds.pricing import price  # NumPy is loaded only where it is needed.

    with _counting:
        return price(_counted(game), pays, cap, call=call)


@lru_cache(maxsize=256)
def _priced_side_bets(game: str, pays: tuple[int, ...]) -> dict[str, SideBetOdds]:
    from ..rules.odds.side_bets import covariance_with, price_side_bet

    found = {}
    for bet in bank_of(game).side_bets:
        ante = odds_of(pays, game=game)
        odds = price_side_bet(_counted(game), bet, pays)
        found[bet.name] = SideBetOdds(odds, covariance_with(_counted(game), ante, odds))
    return found


@lru_cache(maxsize=256)
def _strategies(game: str, pays: tuple[int, ...], cap: Fraction | None, call: int) -> Strategies:
    from ..rules.odds.strategy import strategies

    with _counting:
        return strategies(_counted(game), pays, cap, call)


@cache
def _counted(game: str) -> Counts:
    return games.count(GAMES[game])
