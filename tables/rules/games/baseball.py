"""Baseball and Football: stud with wild cards that must be paid for."""

from functools import partial

from ..game import Game
from ..house import MATCH_CAP
from ..limits import NO_LIMIT, pot_options
from ..steps.betting import Bet
from ..steps.dealing import Deal
from ..steps.forced import Ante
from ..steps.showdown import Showdown
from ..steps.stud import ExtraCard, MatchOrDrop, best_showing
from ..wild import best_wild


def _wild_stud(name: str, special: str, *, wild: str, matched: str, extra: str) -> Game:
    """Build a stud game with wild cards. ``special`` tells players its own rules.

    ``wild`` are the wild ranks. Dealt face up, the ranks in ``matched`` oblige a player to match
    the pot or drop, and the rank ``extra`` earns one more card.
    """
    rank = partial(best_wild, wild_ranks=wild)
    leader = best_showing(rank)
    return Game(
        code=name.lower(),
        name=name,
        rules="All ante, and get two cards down and one up, then three more up and one down, with "
        f"a round of betting after each deal. {special} The best five cards win.",
        seats=range(2, 7),
        steps=(
            Ante(),
            Deal(down=2, up=1),
            ExtraCard(rank=extra),
            MatchOrDrop(matched),
            Bet(leader),
            Deal(up=1),
            ExtraCard(rank=extra),
            MatchOrDrop(matched),
            Bet(leader),
            Deal(up=1),
            ExtraCard(rank=extra),
            MatchOrDrop(matched),
            Bet(leader, big=True),
            Deal(up=1),
            ExtraCard(rank=extra),
            MatchOrDrop(matched),
            Bet(leader, big=True),
            Deal(down=1),
            Bet(leader, big=True),
            Showdown(always_show=True),
        ),
        options=(*pot_options(NO_LIMIT), MATCH_CAP),
        rank=lambda hand, who: rank(hand.players[who].cards),
        wild=lambda hand: wild,
    )


BASEBALL = _wild_stud(
    "Baseball",
    "Threes and nines are wild, and whoever gets one face up must match the pot or drop. "
    "A four face up earns an extra card.",
    wild="39",
    matched="39",
    extra="4",
)

FOOTBALL = _wild_stud(
    "Football",
    "Fours and sixes are wild, and whoever gets a four face up must match the pot or drop. "
    "A two face up earns an extra card.",
    wild="46",
    matched="4",
    extra="2",
)
