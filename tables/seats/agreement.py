"""Sitting players out of a game that they did not choose, until they agree by coming back."""

from typing import Any

from audit.actors import SYSTEM, Actor
from audit.log.kinds import EntryKind

from ..models import Seat, Table
from ..rules.games import GAMES
from ..rules.house import resolve
from ..state.table_state import TableState

# The house options that have no bearing on what a player stakes or can win. All others count.
_FREE_OPTIONS = ("rulebook", "replace_exposed", "show_all_in", "run_it_twice", "chop")


def terms_of(table: Table) -> dict[str, Any]:
    """Return all that a player agrees to by playing at a table, for comparing."""
    return {
        "games": {entry["game"]: (entry["stakes"], _options_of(entry)) for entry in table.games},
        "pays": _pays_of(table),
        "side_bet": side_bet_price(table),
        "time_charge": table.time_charge and (table.time_charge, table.time_charge_minutes),
        "promotional_drop": table.promotional_drop and table.promotional_drop["amount"],
    }


def side_bet_price(table: Table) -> int | None:
    return table.jackpot.stake if table.jackpot else None


def ask_again(
    state: TableState, seat: Seat, change: Seat.Change, actor: Actor | None = None
) -> None:
    """Sit a seat out for a change, and drop any wager that it had planned."""
    seat.sitting_out = True
    seat.must_agree = change
    seat.known_stake = side_bet_price(state.table)
    seat.straddles = False
    seat.ante = None
    seat.side_bet = 0
    data = {"seat": seat.number, "cause": change.value}
    state.journal.write(EntryKind.SEAT_SAT_OUT, data, actor=actor)


def note_new_side_bet(state: TableState) -> bool:
    """Sit out whoever has yet to hear of a new price for the side bet, and say if anybody had.

    A jackpot is shared by many tables, so each finds out for itself, between hands.
    """
    price = side_bet_price(state.table)
    unaware = [seat for seat in state.seats.values() if seat.known_stake != price]
    for seat in unaware:
        ask_again(state, seat, Seat.Change.STAKES_CHANGED, SYSTEM)
    return bool(unaware)


def _pays_of(table: Table) -> dict[str, list[int]] | None:
    """Return a banked table's odds. With no pay table they are its game's usual ones."""
    bank = GAMES[table.game].bank if table.game in GAMES else None
    return bank.odds_by_option(table.pay_table.pays if table.pay_table else ()) if bank else None


def _options_of(entry: dict[str, Any]) -> dict[str, Any]:
    """Return a game's options that bear on money, with the defaults of those that are not set."""
    game = GAMES.get(entry["game"])
    if game is None:  # That of a rated table.
        return {}
    options = resolve(game.options, entry["house"], game.name)
    options["chip"] = options.get("chip") or 1
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in options.items()
        if name not in _FREE_OPTIONS
    }
