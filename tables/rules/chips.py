"""The smallest chip: rounding to it, and refusing stakes that cannot be made of it."""

from collections.abc import Mapping

from .house import Amount
from .terms import Terms

CHIP = Amount(
    "chip", "The smallest chip. Stakes, buy-ins, bets, rake and shares are multiples of it.", None
)
# The house options that players put in as chips.
STAKED_OPTIONS = ("max_bet", "match_cap", "point", "bomb_ante")


def round_down(amount: int, chip: int) -> int:
    return amount - amount % chip


def round_up(amount: int, chip: int) -> int:
    return amount + -amount % chip


def check_chips(terms: Terms) -> None:
    """Refuse terms with a forced bet or a bet size that is not a whole number of chips."""
    if terms.chip == 1:
        return
    # The forced bets come first: a size that was left out follows from them, and is not to blame.
    for what, amounts in {"ante": terms.antes, "blind": terms.blinds, **terms.side_bets}.items():
        for amount in amounts:
            require_whole_chips(terms, {what: abs(amount)})
    sizes = {name: getattr(terms, name) for name in ("bring_in", "min_bet", "small_bet", "big_bet")}
    require_whole_chips(terms, sizes | {name: terms.house.get(name) for name in STAKED_OPTIONS})


def require_whole_chips(
    terms: Terms, amounts: Mapping[str, int | None], code: str = "invalid_setup"
) -> None:
    """Refuse the first of these named amounts that is not a multiple of the smallest chip."""
    for name, amount in amounts.items():
        if amount and amount % terms.chip:
            what = name.replace("_", " ")
            reason = f"The {what} must be a multiple of the smallest chip, {{chip}}, not {{given}}."
            raise terms.refusal(code, reason, chip=terms.chip, given=amount)
