"""Checking a table's set-up, and filling in what it leaves out."""

from collections.abc import Mapping, Sequence
from typing import Any

from audit.policy import bounds
from payouts import jackpots, pay_tables
from payouts.currency import money_refusal
from payouts.models import PayTable

from ..models import Table
from ..problems import INVALID_SETUP, by_the_rules
from ..rules.game import Game
from ..rules.games import GAMES, find_game
from ..rules.stakes import complete_stakes
from ..wagers import pay_odds
from . import derived_settings, smallest_chip

_BOUNDS = {
    "hands_per_game": bounds.HANDS_PER_GAME,
    "time_charge": bounds.MONEY,
    "time_charge_minutes": bounds.TIME_CHARGE_MINUTES,
    "min_buy_in": bounds.MONEY_OR_NONE,
    "max_buy_in": bounds.MONEY,
    "clock_seconds": bounds.CLOCK_SECONDS,
    "time_bank_seconds": bounds.TIME_BANK_SECONDS,
    "pause_seconds": bounds.PAUSE_SECONDS,
    "abandon_seconds": bounds.ABANDON_SECONDS,
}


def complete_table(
    pay_table: int | None = None,
    jackpot: int | None = None,
    more_games: Sequence[Mapping[str, Any]] = (),
    proposed: Sequence[str] = (),
    **setup: Any,
) -> Table:
    """Check a set-up, fill in its defaults, and return it as an unsaved table.

    ``proposed`` names any settings that the caller worked out, and that nobody typed.
    """
    for name, within in _BOUNDS.items():
        if setup.get(name) is not None:
            within.check(setup[name], name)
    table = Table(**setup)
    table.games = [_complete_game(entry) for entry in (setup, *more_games)]
    table.derived = [*proposed, *derived_settings.filled_in(table, (setup, *more_games))]
    table.game = table.games[0]["game"]
    table.stakes = table.games[0]["stakes"]
    games = [GAMES[entry["game"]].under(entry["house"]) for entry in table.games]
    _check_mix(table, games, setup)
    _check_tracking(table, games[0])
    table.choice_due = table.mix == Table.Mix.CHOICE
    table.pay_table = _pay_table(table, games[0], pay_table)
    if (jackpot and not games[0].banked) or (table.time_charge and games[0].banked):
        raise INVALID_SETUP("A jackpot is for a banked game, and a time charge for a pot game.")
    if jackpot and not games[0].the_bank.progressive:
        raise INVALID_SETUP(f"{games[0].name} has no progressive side bet.")
    table.jackpot = jackpots.find_jackpot(jackpot) if jackpot else None
    _complete_seating(table, games)
    smallest_chip.check(table)
    return table


def _complete_game(entry: Mapping[str, Any]) -> dict[str, Any]:
    """Check one game's stakes and house options, and fill in its default stakes."""
    with by_the_rules():
        game = find_game(entry["game"])
        house = entry.get("house", {})
        stakes = complete_stakes(game, entry.get("stakes", {}), house)
    return {"game": game.code, "stakes": stakes, "house": house}


def _check_mix(table: Table, games: list[Game], setup: Mapping[str, Any]) -> None:
    """Refuse games that cannot share a table, and mixing options for a single game."""
    if len(games) == 1 and ("mix" in setup or table.hands_per_game):
        raise INVALID_SETUP("mix and hands_per_game are for a table with more_games.")
    if len(games) > 1 and any(game.banked for game in games):
        raise INVALID_SETUP("A banked game needs a table of its own.")
    if len({game.code for game in games}) < len(games):
        raise INVALID_SETUP("The list of games has one of them twice.")


def _check_tracking(table: Table, game: Game) -> None:
    """Refuse any level of tracking but full, except for a pot game at a live table."""
    if table.tracking not in Table.Tracking.values:
        raise INVALID_SETUP(f"A level of tracking is one of: {', '.join(Table.Tracking.values)}.")
    if not table.is_followed and not table.is_live:
        raise INVALID_SETUP("An electronic table follows every hand, so it is tracked in full.")
    if not table.is_followed and game.banked:
        raise INVALID_SETUP(f"{game.name} has no pot or rake, so it is tracked in full.")


def _pay_table(table: Table, game: Game, chosen: int | None) -> PayTable | None:
    """Return the pay table chosen, or else the one with the game's usual odds, if there is one."""
    for option in game.bank.odds_by_option() if game.bank else ():
        if option in table.house:  # That would change the odds with no second signature.
            raise INVALID_SETUP(
                f"A table takes its odds from a pay_table, not from the option {option}."
            )
    if not (game.bank and game.bank.pay_tables):
        if chosen:
            raise INVALID_SETUP(f"{game.name} has no pay table.")
        return None
    if not chosen:
        return pay_odds.usual_version(game.code)
    found = pay_tables.find_pay_table(chosen)
    if found.game != game.code:
        raise INVALID_SETUP(f"{found} is a pay table of another game than {game.name}.")
    if not pay_tables.is_approved(found):
        raise INVALID_SETUP(f"{found} has not been approved by a second supervisor.")
    return found


def _complete_seating(table: Table, games: list[Game]) -> None:
    """Check the number of seats and the buy-in limits, and fill in their defaults."""
    if not table.seat_count:
        table.seat_count = min(game.seats[-1] for game in games)
        table.derived.append("seat_count")
    for game in games:
        if table.seat_count not in game.seats:
            raise INVALID_SETUP(f"{game.name} takes {game.seats[0]} to {game.seats[-1]} seats.")
    if table.min_buy_in is None:
        table.min_buy_in = derived_settings.least_buy_in(table)
        table.derived.append("min_buy_in")
    if table.max_buy_in is not None and table.max_buy_in < table.min_buy_in:
        raise money_refusal(
            INVALID_SETUP,
            "max_buy_in is below min_buy_in, which is {least}.",
            least=table.min_buy_in,
        )
