"""`casino odds`: count the exact odds of a game against the bank."""

import json
from argparse import Namespace
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from tables.rules.bank import Pays
from tables.rules.game import Game
from tables.rules.games import GAMES
from tables.rules.games.caribbean import CARIBBEAN
from tables.rules.odds import games
from tables.rules.odds.counting import Counts
from tables.rules.odds.pricing import ALWAYS_CALL, PAIR_OR_BETTER, Odds, price, qualifying_hands
from tables.rules.odds.side_bets import price_side_bet
from tables.rules.odds.strategy import strategies

from ..errors import Failure
from .progress import progress

Figures = dict[str, Any]


def run(options: Namespace) -> int:
    """Count every deal, price the pay table, and print the result."""
    game = _find_game(getattr(options, "game", CARIBBEAN.code))
    pays = _version(game, options.pays, getattr(options, "side_pays", None))
    cap = _cap(game, options.max_payout, options.ante)
    call = getattr(options, "call_antes", None) or game.the_bank.call_antes
    if call != game.the_bank.call_antes and not game.has_option("call_antes"):
        raise Failure(f"{game.name} has only one size of call bet, so leave out --call-antes.")
    with progress("Counting", None):
        counts = games.count(game)
    figures = _figures(counts, pays, cap, call)
    print(json.dumps(figures) if options.json else "\n".join(_report_lines(game, figures)))
    return 0


def _find_game(code: str) -> Game:
    priced = {game.code: game for game in GAMES.values() if games.can_count(game)}
    if code.lower() not in priced:
        raise Failure(f"--game: there are exact odds for {' and '.join(priced)}, not {code!r}.")
    return priced[code.lower()]


def _version(game: Game, pays: list[int] | None, side_pays: list[int] | None) -> list[int]:
    """Return the odds of all of a game's pay tables: those given, and else the usual ones."""
    bank = game.the_bank
    house = bank.odds_by_option()
    side_bet = bank.side_bets[0].pays if bank.side_bets else None
    for flag, table, given in (
        ("--pays", bank.pay_table, pays),
        ("--side-pays", side_bet, side_pays),
    ):
        if given is None:
            continue
        if table is None:
            raise Failure(f"{game.name} has no such pay table, so leave out {flag}.")
        _require_every_line(flag, table, given)
        house[table.option] = given
    return bank.as_version(house)


def _require_every_line(flag: str, table: Pays, given: Sequence[int]) -> None:
    if len(given) != len(table.lines):
        hands = ", ".join(table.names).lower()
        raise Failure(f"{flag} takes {len(table.lines)} payouts, not {len(given)}: {hands}.")


def _cap(game: Game, max_payout: int | None, ante: int | None) -> Fraction | None:
    """Return the most that a call bet wins, in antes."""
    if max_payout is None and ante is None:
        return None
    if not game.has_option("max_payout"):
        raise Failure(f"{game.name} has no cap on payouts, so leave out --max-payout and --ante.")
    if max_payout is None or ante is None:
        raise Failure(
            "A cap on payouts depends on the ante: give --max-payout and --ante together."
        )
    return Fraction(max_payout, ante)


def _figures(counts: Counts, pays: list[int], cap: Fraction | None, call: int) -> Figures:
    bank = counts.game.the_bank
    by_option = bank.odds_by_option(pays)
    ways = strategies(counts, pays, cap, call)
    return {
        "game": counts.game.code,
        "pays": by_option[bank.pay_table.option] if bank.pay_table else [],
        "call_antes": call,
        **_totals(price(counts, pays, cap, call=call)),
        "bank_qualifies": qualifying_hands(counts),
        "hands": int(counts.hands.sum()),
        "house_edge_if": {
            ALWAYS_CALL: float(price(counts, pays, cap, ALWAYS_CALL, call).house_edge),
            PAIR_OR_BETTER: float(price(counts, pays, cap, PAIR_OR_BETTER, call).house_edge),
            "call_equals_ante": float(price(counts, pays, cap, call=1).house_edge),
        },
        "strategy": {"lines": ways.best.lines, "house_edge": float(ways.best.house_edge)},
        **{
            bet.name: {"pays": by_option[bet.pays.option]}
            | _totals(price_side_bet(counts, bet, pays))
            for bet in bank.side_bets
        },
    }


def _totals(odds: Odds) -> Figures:
    return {
        "deals": odds.deals,
        "player_loss": _number(odds.player_loss),
        "house_edge": float(odds.house_edge),
        "variance": float(odds.variance),
        "outcomes": [
            {"outcome": each.name, "deals": each.deals, "net": _number(each.net)}
            for each in odds.outcomes
        ],
    }


def _number(amount: Fraction) -> int | float:
    """Convert a fraction for JSON, keeping a whole number exact."""
    return amount.numerator if amount.denominator == 1 else float(amount)


def _report_lines(game: Game, figures: Figures) -> list[str]:
    others = figures["house_edge_if"]
    strategy = figures["strategy"]
    lines = [
        *_table_lines("outcome, under best play", "antes", figures),
        "",
        f"deals: {figures['deals']:,}",
        f"player_loss: {figures['player_loss']:,} antes",
        f"house_edge: {figures['house_edge']:.6%}",
        f"variance: {figures['variance']:.6f}",
        f"The bank qualifies on {figures['bank_qualifies']:,} of {figures['hands']:,} hands.",
        f"Always calling costs {others[ALWAYS_CALL]:.6%}; "
        f"calling with any pair or better, {others[PAIR_OR_BETTER]:.6%}.",
        f"This way of playing costs {strategy['house_edge']:.6%}:",
        *(f"  {line}" for line in strategy["lines"]),
    ]
    if figures["call_antes"] != 1:
        edge = others["call_equals_ante"]
        lines.append(f"With a call of just one ante, the edge would be {edge:.3%}.")
    lines += _warning("this pay table", figures)
    for bet in game.the_bank.side_bets:
        own = figures[bet.name]
        lines += ["", *_table_lines(f"{bet.title}, priced apart", "stakes", own), ""]
        lines.append(
            f"{bet.title} loses {own['player_loss']:,} stakes in {own['deals']:,} hands: "
            f"a house edge of {own['house_edge']:.6%}, with a variance of {own['variance']:.6f}."
        )
        lines += _warning(bet.title, own)
    return lines


def _table_lines(heading: str, unit: str, figures: Figures) -> list[str]:
    """Lay out the outcomes of one wager in columns."""
    width = max(28, *(len(each["outcome"]) for each in figures["outcomes"]))
    rows = [
        f"{each['outcome'].replace('_', ' '):<{width}}{each['net']:>+8g}{each['deals']:>21,}"
        f"{each['deals'] / figures['deals']:>13.6%}"
        for each in figures["outcomes"]
    ]
    return [f"{heading:<{width}}{unit:>8}{'deals':>21}{'share':>13}", *rows]


def _warning(what: str, figures: Figures) -> list[str]:
    if figures["house_edge"] > 0:
        return []
    return [
        f"The player has an edge of {-figures['house_edge']:.3%}.",
        f"WARNING: {what} favours the player.",
    ]
