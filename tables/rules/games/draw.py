"""Five-card draw, and its jack pots."""

from ..game import Game
from ..house import Choice, Flag
from ..limits import NO_LIMIT, pot_options
from ..ranking import HandClass
from ..state import Hand, Result
from ..steps.age import AgeAndStraddles, ComeIn, left_of_age, left_of_last_straddle
from ..steps.betting import Bet
from ..steps.dealing import Deal
from ..steps.drawing import Draw
from ..steps.forced import Ante
from ..steps.openers import OPENERS, OpenOrPass, ProveOpeners, the_opener
from ..steps.showdown import Showdown

_OPTIONS = (
    *pot_options(NO_LIMIT, book="classic"),
    Flag("tell_draws", "Every draw is told until the first bet, not just the button's.", False),
    Choice("openers", "The least pair that opens a jack pot.", "jacks", tuple(OPENERS)),
    Flag("rising_openers", "The openers rise by one rank with each carry, up to aces.", False),
    Flag("jack_after_trips", "A jack pot follows three of a kind or better, shown down.", False),
    Flag("jack_after_misdeal", "A jack pot follows a void hand.", False),
)


def _jack_next(hand: Hand, result: Result) -> str | None:
    """Return the jack pot's code if this hand makes the next deal a jack pot."""
    house = hand.terms.house
    if result.status == "void":
        due = house["jack_after_misdeal"] or result.carry
    else:
        shown = [share.hand.value[0] for pot in result.pots for share in pot.shares if share.hand]
        trips = max(shown, default=0) >= HandClass.THREE_OF_A_KIND
        unplayed = any(event.kind in ("carry", "all_passed", "make_jack") for event in hand.events)
        due = unplayed or (trips and house["jack_after_trips"])
    return JACKPOT.code if due or house.get("all_jacks") else None


JACKPOT: Game = Game(
    code="jackpot",
    name="Jack pots",
    rules="All ante and get five cards. Opening takes a pair of jacks or better, and if "
    "nobody opens the pot is carried to the next deal. Otherwise all draw, and bet again, the "
    "opener first. The best hand wins, and the opener must prove the openers.",
    seats=range(2, 9),
    steps=(
        Ante(),
        Deal(down=5),
        OpenOrPass(),
        Draw(),
        Bet(the_opener, big=True),
        ProveOpeners(),
    ),
    options=_OPTIONS,
    next_deal=_jack_next,
    carries=True,
)

DRAW = Game(
    code="draw",
    name="Five-card draw",
    rules="The age, at the dealer's left, posts the blind, and the next players may straddle. Each "
    "gets five cards, and comes in for twice the last blind. All draw up to five cards and bet "
    "again, the age last. The best hand wins. If all pass, the next deal is a jack pot.",
    seats=range(2, 9),
    steps=(
        Ante(),
        AgeAndStraddles(),
        Deal(down=5),
        ComeIn(left_of_last_straddle),
        Draw(),
        Bet(left_of_age, big=True),
        Showdown(),
    ),
    options=(
        *_OPTIONS,
        Flag("jack_when_all_pass", "If all pass, blinds go back and a jack pot follows.", True),
        Flag("age_may_make_jack", "Against one player, the age may make it a jack.", False),
        Flag("buck", "A buck goes with the pot, and its holder's deal is a jack pot.", False),
        Flag("all_jacks", "Every deal is a jack pot.", False),
    ),
    next_deal=_jack_next,
)
