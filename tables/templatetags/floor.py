"""The floor's words and money, in templates."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import template
from django.contrib.humanize.templatetags.humanize import ordinal
from django.template.base import FilterExpression, Parser, Token

from payouts import currency
from payouts.cash import drawers

from ..rules.games import GAMES

register = template.Library()
_PIPS = str.maketrans("shdc", "♠♥♦♣")
_HEADLINES = (
    (("min_ante", "max_ante"), "Ante {} to {}"),
    (("min_bet", "max_bet"), "Bets {} to {}"),
    (("small_bet", "big_bet"), "Limit {} / {}"),
    (("small_blind", "big_blind"), "Blinds {} / {}"),
    (("blind",), "Blind {}"),
    (("ante",), "Ante {}"),
)
# The house options whose own names would say too little on a page.
_OPTION_NAMES = {
    "bomb": "Bomb pots only",
    "bomb_ante": "Bomb pot ante",
    "bomb_every": "Hands between bomb pots",
    "call_antes": "Call bet, in antes",
    "chip": "Smallest chip",
    "chop": "Chopping the blinds",
    "max_pair_plus": "Greatest Pair Plus",
    "min_pair_plus": "Least Pair Plus",
    "show_all_in": "Show all-in hands",
    "uncapped_heads_up": "No cap heads-up",
}


@register.filter
def money(amount: int | None) -> str:
    """Write an amount in minor units as money, and None as nothing."""
    return "" if amount is None else currency.show(amount)


@register.filter
def signed_money(amount: int) -> str:
    """Write an amount as money, with a plus sign if it is above zero."""
    sign = "+" if amount > 0 else ""
    return sign + currency.show(amount)


@register.filter
def chips(amount: int | None) -> str:
    """Write a number of a tournament's chips, and None as nothing."""
    return "" if amount is None else currency.show_chips(amount)


@register.filter
def place(number: int | None) -> str:
    """Write a place, such as "3rd", and None as nothing."""
    return str(ordinal(number)) if number else ""


@register.tag
def amounts_of(parser: Parser, token: Token) -> template.Node:
    """Have ``money`` write the chips of a tournament or, given none, money.

    Write ``{% amounts_of record.tournament %} ... {% endamounts_of %}``.
    """
    _, tournament = token.split_contents()
    nodes = parser.parse(("endamounts_of",))
    parser.delete_first_token()
    return _AmountsOf(parser.compile_filter(tournament), nodes)


class _AmountsOf(template.Node):
    def __init__(self, tournament: FilterExpression, nodes: template.NodeList) -> None:
        self.tournament = tournament
        self.nodelist = nodes

    def render(self, context: template.Context) -> str:
        with currency.amounts_of(self.tournament.resolve(context)):
            return self.nodelist.render(context)


@register.filter
def game_name(code: str) -> str:
    """Return a game's name, or its code if this release does not know the game."""
    return GAMES[code].name if code in GAMES else code


@register.filter
def words(name: str) -> str:
    """Write an identifier as words: ``big_blind`` becomes "Big blind"."""
    return name.replace("_", " ").replace(".", " ").capitalize()


def option_name(name: str) -> str:
    """Return what a page calls a house option."""
    return _OPTION_NAMES.get(name) or words(name)


@register.filter
def pips(cards: Sequence[str]) -> str:
    """Write cards with their suits' symbols: ``Ts`` becomes "10♠"."""
    shown = (card.replace("T", "10").translate(_PIPS) for card in cards)
    return " ".join(shown)


@register.filter
def party(side: Mapping[str, Any]) -> str:
    """Name who pays in a dispute, or is paid, and how."""
    if not side["seat"]:
        return "the house"
    how = {"account": "in the account", "cash": "in cash", "owed": "as owed"}
    return f"seat {side['seat']} ({how[side['by']]})"


@register.filter
def headline(stakes: Mapping[str, int]) -> str:
    """Write the stakes as a sign at the table would give them."""
    for names, form in _HEADLINES:
        if all(stakes.get(name) for name in names):
            return form.format(*(currency.show(stakes[name]) for name in names))
    return "For points"


@register.filter
def over_or_short(variance: int | None) -> str:
    """Write a variance as "$5.00 short", and None as nothing."""
    return "" if variance is None else drawers.over_or_short(variance)


@register.filter
def unsigned_money(amount: int) -> str:
    return currency.show(abs(amount))


@register.filter
def minutes(seconds: int) -> str:
    """Write a length of time in minutes, with any seconds over: "20", or "1:30"."""
    whole, over = divmod(seconds, 60)
    return f"{whole}:{over:02}" if over else str(whole)
