"""`casino odds`: count the exact odds of Caribbean Poker."""

import json
from argparse import Namespace
from fractions import Fraction
from typing import Any

from tables.rules.games.caribbean import BANK, STANDARD_PAYS
from tables.rules.odds.counting import count_deals
from tables.rules.odds.pricing import ALWAYS_CALL, PAIR_OR_BETTER, price, qualifying_hands

from ..errors import Failure
from .progress import progress


def run(options: Namespace) -> int:
    """Count every deal, price the pay table, and print the result."""
    if (options.max_payout is None) != (options.ante is None):
        raise Failure(
            "A cap on payouts depends on the ante: give --max-payout and --ante together."
        )
    pays = options.pays or STANDARD_PAYS
    cap = Fraction(options.max_payout, options.ante) if options.ante else None
    with progress("Counting", None):
        counts = count_deals()
    call = getattr(options, "call_antes", BANK.call_antes)
    odds = price(counts, pays, cap, call=call)
    figures: dict[str, Any] = {
        "pays": list(pays),
        "call_antes": call,
        "deals": odds.deals,
        "player_loss": _number(odds.player_loss),
        "house_edge": float(odds.house_edge),
        "variance": float(odds.variance),
        "bank_qualifies": qualifying_hands(counts),
        "hands": int(counts.hands.sum()),
        "house_edge_if": {
            ALWAYS_CALL: float(price(counts, pays, cap, ALWAYS_CALL, call).house_edge),
            PAIR_OR_BETTER: float(price(counts, pays, cap, PAIR_OR_BETTER, call).house_edge),
            "call_equals_ante": float(price(counts, pays, cap, call=1).house_edge),
        },
        "outcomes": [
            {"outcome": each.name, "deals": each.deals, "net": _number(each.net)}
            for each in odds.outcomes
        ],
    }
    print(json.dumps(figures) if options.json else "\n".join(_report_lines(figures)))
    return 0


def _number(amount: Fraction) -> int | float:
    """Convert a fraction for JSON, keeping a whole number exact."""
    return amount.numerator if amount.denominator == 1 else float(amount)


def _report_lines(figures: dict[str, Any]) -> list[str]:
    rows = [
        f"{each['outcome'].replace('_', ' '):<28}{each['net']:>+8g}{each['deals']:>21,}"
        f"{each['deals'] / figures['deals']:>13.6%}"
        for each in figures["outcomes"]
    ]
    others = figures["house_edge_if"]
    lines = [
        f"{'outcome, under best play':<28}{'antes':>8}{'deals':>21}{'share':>13}",
        *rows,
        "",
        f"deals: {figures['deals']:,}",
        f"player_loss: {figures['player_loss']:,} antes",
        f"house_edge: {figures['house_edge']:.6%}",
        f"variance: {figures['variance']:.6f}",
        f"The bank qualifies on {figures['bank_qualifies']:,} of {figures['hands']:,} hands.",
        f"Always calling costs {others[ALWAYS_CALL]:.6%}; "
        f"calling with any pair or better, {others[PAIR_OR_BETTER]:.6%}.",
    ]
    if figures["call_antes"] != 1:
        edge = others["call_equals_ante"]
        lines.append(f"With a call of just one ante, the edge would be {edge:.3%}.")
    if figures["house_edge"] <= 0:
        lines.append(f"The player has an edge of {-figures['house_edge']:.3%}.")
        lines.append("WARNING: this pay table favours the player.")
    return lines
