"""Between hands of draw: when the next deal is a jack pot, what opens it, and who has the buck."""

from dataclasses import dataclass, replace

from .game import Game
from .games import find_game
from .games.draw import JACKPOT
from .house import House
from .state import Hand, Result
from .steps.openers import OPENERS


@dataclass(frozen=True, slots=True)
class Carryover:
    """What a table remembers from one hand for the next, besides a carried pot."""

    next: str | None = None
    carries: int = 0  # How many hands running have carried the pot.
    buck: int | None = None  # The seat that holds it. With none it is in the pot.


def before_deal(house: House, state: Carryover, button: int) -> Carryover:
    """Return the carryover for the coming deal. The buck, or All Jacks, makes it a jack pot."""
    if house.get("buck") and state.buck == button:
        return replace(state, next=JACKPOT.code, buck=None)
    return replace(state, next=JACKPOT.code) if house.get("all_jacks") else state


def game_to_deal(game: Game, house: House, state: Carryover) -> tuple[Game, House]:
    """Return the table's own game or the one that is due, with those of the options that it has."""
    game = find_game(state.next) if state.next else game
    options = {name: value for name, value in house.items() if game.has_option(name)}
    if options.get("rising_openers") and game.has_option("openers"):
        ladder = list(OPENERS)
        rung = ladder.index(options.get("openers", ladder[0])) + state.carries
        options["openers"] = ladder[min(rung, len(ladder) - 1)]
    return game, options


def after_hand(house: House, state: Carryover, hand: Hand, result: Result) -> Carryover:
    """Return what the table must remember once this hand has ended."""
    if result.status == "void":
        return replace(state, next=result.next or state.next)
    buck = state.buck
    if house.get("buck") and buck is None and result.pots:
        winner = min(share.player for share in result.pots[0].shares)
        buck = hand.terms.seats[winner]
    carries = state.carries + 1 if result.carry else 0
    return Carryover(next=result.next, carries=carries, buck=buck)
