"""The four betting structures: how much may be bet, and how often."""

from .chips import CHIP
from .errors import bad_setup
from .house import Amount, Choice, Count, Flag, Option, ruling_options
from .rake import RAKE_OPTIONS
from .state import Hand
from .terms import Terms

NO_LIMIT = "no-limit"
POT_LIMIT = "pot-limit"
FIXED_LIMIT = "fixed-limit"
SPREAD_LIMIT = "spread-limit"
LIMITS = (NO_LIMIT, POT_LIMIT, FIXED_LIMIT, SPREAD_LIMIT)
CAPPED_LIMITS = (FIXED_LIMIT, SPREAD_LIMIT)
_RAISE_CAP = Count(
    "raise_cap",
    "Fixed and spread limit: the most bets and raises in a round.",
    default=4,
    least=1,
    most=100,
)


def pot_options(default: str, book: str = "modern") -> tuple[Option, ...]:
    """Return the options of every game with betting, given its usual structure and rulebook."""
    return (
        *ruling_options(book),
        Choice("limit", "The betting structure.", default, LIMITS),
        Amount("max_bet", "Spread limit: the greatest bet or raise.", None),
        _RAISE_CAP,
        Flag("open_stakes", "A player may borrow from the account during a hand.", False),
        *RAKE_OPTIONS,
        CHIP,
        Flag("uncapped_heads_up", "A round that begins with two players has no cap.", False),
        Flag("show_all_in", "No hand may be mucked once a player is all-in.", False),
    )


def check_limit(terms: Terms) -> None:
    """Refuse bet sizes and options that do not belong to the table's betting structure."""
    limit = terms.house["limit"]
    max_bet = terms.house["max_bet"]
    needed = ("small_bet", "big_bet") if limit == FIXED_LIMIT else ("min_bet",)
    for name in ("min_bet", "small_bet", "big_bet"):
        if name in needed and not getattr(terms, name):
            raise bad_setup(f"A {limit} game needs a positive {name}.")
        if name not in needed and getattr(terms, name) is not None:
            raise bad_setup(f"A {limit} game takes {' and '.join(needed)}, not {name}.")
    if limit == SPREAD_LIMIT and (max_bet or 0) < (terms.min_bet or 0):
        raise bad_setup("A spread-limit game needs the option max_bet, at least min_bet.")
    if limit != SPREAD_LIMIT and max_bet is not None:
        raise bad_setup(f"The option max_bet is for spread-limit, not {limit}.")
    if limit not in CAPPED_LIMITS and terms.house["raise_cap"] != _RAISE_CAP.default:
        raise bad_setup(f"The option raise_cap is for fixed and spread limit, not {limit}.")
    if limit not in CAPPED_LIMITS and terms.house.get("uncapped_heads_up"):
        raise bad_setup(f"The option uncapped_heads_up is for fixed and spread limit, not {limit}.")
    if limit != FIXED_LIMIT and terms.house.get("open_pair"):
        raise bad_setup(f"The option open_pair is for fixed limit, not {limit}.")
    if limit != FIXED_LIMIT and terms.house.get("kill", "none") != "none":
        raise bad_setup(f"The option kill is for fixed limit, not {limit}.")


def full_bet(terms: Terms, price: int, *, big: bool) -> int:
    """Return the least full bet or raise as a round opens at ``price``. A blind counts as a bet."""
    if terms.house["limit"] == FIXED_LIMIT:
        return (terms.big_bet if big else terms.small_bet) or 0
    least = max(terms.min_bet or 0, price)
    max_bet: int | None = terms.house["max_bet"]
    return min(least, max_bet) if max_bet else least


def greatest_raise(hand: Hand, index: int) -> int:
    """Return the most that the structure lets a player raise *to*, stack permitting."""
    player = hand.players[index]
    all_in = player.stack + player.bet
    full_raise = hand.round.base + hand.round.least_raise
    pot_after_call = hand.pot + hand.round.price - player.bet
    by_limit = {
        NO_LIMIT: all_in,
        POT_LIMIT: max(full_raise, hand.round.price + pot_after_call),
        FIXED_LIMIT: full_raise,
        SPREAD_LIMIT: hand.round.base + (hand.terms.house["max_bet"] or 0),
    }
    return min(by_limit[hand.terms.house["limit"]], all_in)


def is_capped(hand: Hand) -> bool:
    """Return whether this round has had all the bets and raises that it may."""
    house = hand.terms.house
    if hand.round.heads_up and house.get("uncapped_heads_up"):
        return False
    return house["limit"] in CAPPED_LIMITS and hand.round.raises >= house["raise_cap"]


def reopens(hand: Hand, faced: int) -> bool:
    """Return whether a player who has acted, and now faces ``faced`` more, may raise."""
    if hand.terms.house["limit"] == FIXED_LIMIT:
        faced *= 2  # Half a bet is enough.
    return faced >= hand.round.least_raise
