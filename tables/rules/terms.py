"""The terms of one hand: everything that is fixed before its first card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from . import RULES_VERSION
from .errors import Illegal
from .house import House
from .moves import BANK, BOARD, DEALER
from .promotions.terms import Drop
from .versions import RULE_SETS, WITH_OLD_LINES, RuleSet

_OTHERS = {DEALER: "the dealer", BANK: "the bank", BOARD: "the board"}


@dataclass(frozen=True, slots=True)
class Terms:
    """The game, stacks, stakes and house options with which a hand starts.

    Amounts are whole minor units. Each tuple has one value a player, from the dealer's left.
    """

    variant: str
    stacks: tuple[int, ...]
    antes: tuple[int, ...] = ()
    # A negative blind is a late post: it is live, but has no bearing on who acts first.
    blinds: tuple[int, ...] = ()
    trim_antes: bool = False
    min_bet: int | None = None
    small_bet: int | None = None
    big_bet: int | None = None
    bring_in: int | None = None
    carried: int = 0
    house: House = field(default_factory=dict)
    # These two change only how players and amounts are written.
    seats: tuple[int, ...] = ()
    decimals: int = 0
    # The version of the rules that the hand is played under.
    rules: int = RULES_VERSION
    # Against a bank: what each player stakes on each side bet that the game declares, by its name.
    side_bets: Mapping[str, Sequence[int]] = field(default_factory=dict)
    # For a hand file that states no version: also accept whatever an earlier version did.
    old_lines: bool = False
    promotional_drop: Drop | None = None

    @property
    def rule_set(self) -> RuleSet:
        return WITH_OLD_LINES if self.old_lines else RULE_SETS[self.rules]

    @property
    def chip(self) -> int:
        """The smallest chip in play."""
        return self.house.get("chip") or 1

    def name(self, player: int) -> str:
        """Return what a message calls a player: ``seat 4``, or ``p1`` where there are no seats."""
        if player < 0:
            return _OTHERS[player]
        return f"seat {self.seats[player]}" if player < len(self.seats) else f"p{player + 1}"

    def money(self, chips: int) -> Decimal:
        """Convert minor units to the amount that people read."""
        return Decimal(chips).scaleb(-self.decimals)

    def refusal(self, code: str, template: str, **amounts: int) -> Illegal:
        """Return a refusal that names amounts. ``template`` has a ``{name}`` for each."""
        written = {name: self.money(amount) for name, amount in amounts.items()}
        return Illegal(code, template.format(**written), template, amounts)


def sentence(text: str) -> str:
    """Capitalise a message, unless it starts with a name from the notation such as ``p1``."""
    return text if text[1].isdigit() else text[0].upper() + text[1:]
