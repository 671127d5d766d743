"""Chinese Poker's three rows: setting them, and scoring each pair of players."""

from collections import Counter
from itertools import combinations, product
from typing import Any

from ..cards import ACE, RANK, UNKNOWN, Cards
from ..errors import HiddenClash, Illegal, bad_setup
from ..house import House
from ..moves import DEALER, Move, Offer, Verb
from ..ranking import HandClass, Ranked, best_high
from ..state import Hand, Pot, Result, Share
from ..terms import Terms, sentence
from .showdown import ShowAll
from .showing import untabled
from .together import Set

ROWS = {"front": slice(0, 3), "middle": slice(3, 8), "back": slice(8, 13)}
# In the order of the options that give their values.
ROYALTIES = (
    ("front", HandClass.THREE_OF_A_KIND),
    ("middle", HandClass.FULL_HOUSE),
    ("middle", HandClass.FOUR_OF_A_KIND),
    ("middle", HandClass.STRAIGHT_FLUSH),
    ("back", HandClass.FOUR_OF_A_KIND),
    ("back", HandClass.STRAIGHT_FLUSH),
)
NATURALS = ("three straights", "three flushes", "six pairs", "thirteen ranks")


class SetRows(Set):
    def check(self, terms: Terms) -> None:
        if not terms.house["point"]:
            raise bad_setup("Chinese Poker needs the option point: what one point is worth.")

    def offers(self, hand: Hand, who: int) -> tuple[Offer, ...]:
        may = hand.terms.house["naturals"] and _may_be_natural(hand, who)
        return super().offers(hand, who) + ((Offer("natural", Verb.NATURAL, who),) if may else ())

    def play(self, hand: Hand, move: Move) -> None:
        if move.verb != Verb.NATURAL:
            super().play(hand, move)
        elif not hand.terms.house["naturals"]:
            raise Illegal("illegal_action", "Naturals are not played at this table.")
        elif _may_be_natural(hand, move.player):
            self.chose(hand, move)
        else:
            raise HiddenClash("That hand is no natural.", "illegal_action")

    def waiting(self, hand: Hand) -> tuple[int, ...]:
        return hand.queue  # A dead hand still pays, so the last one left must still be set.


class ScoreRows(ShowAll):
    def waiting(self, hand: Hand) -> tuple[int, ...]:
        return (DEALER,) if untabled(hand) else ()

    def end(self, hand: Hand) -> None:
        stacks = [player.stack for player in hand.players]
        payable, pots = stacks.copy(), []  # Winnings do not refill what a player can pay.
        for pair in combinations(range(len(stacks)), 2):
            points, how = _score(hand, *pair)
            winner, loser = pair if points > 0 else pair[::-1]
            due = abs(points) * hand.terms.house["point"]
            paid = min(due, payable[loser])
            payable[loser] -= paid
            stacks[loser] -= paid
            stacks[winner] += paid
            if paid:
                hand.announce("win", winner, paid)
            names = hand.terms.name(winner), hand.terms.name(loser)
            told = "{} and {} push".format(*names[::-1])
            if points:
                told = "{} wins {points} from {}".format(*names, points=_points(abs(points)))
            short = " The stack does not cover it all." if paid < due else ""
            shares = (Share(winner, paid),) if points else ()
            pots.append(Pot(paid, pair, shares, sentence(f"{told}: {how}.{short}")))
        hand.result = Result("settled", tuple(stacks), tuple(pots))


def back_row(hand: Hand, who: int) -> Ranked:
    return best_high(hand.players[who].cards[ROWS["back"]])


def natural_of(cards: Cards, house: House) -> tuple[int, str] | None:
    """The points and the name of the best natural that thirteen cards make."""
    ranks = Counter(RANK[card] for card in cards)
    suits = sorted(Counter(card[1] for card in cards).values())
    made = (
        _three_straights(ranks),
        suits in ([3, 5, 5], [5, 8], [3, 10], [13]),
        sum(count // 2 for count in ranks.values()) == 6,
        len(ranks) == 13,
    )
    values = zip(house["natural_points"], NATURALS, made, strict=True)
    return max(((points, name) for points, name, is_made in values if is_made), default=None)


def _three_straights(ranks: Counter[int]) -> bool:
    def runs(length: int) -> list[Counter[int]]:
        lows = range(1, ACE - length + 2)
        return [Counter(r if r > 1 else ACE for r in range(low, low + length)) for low in lows]

    fives = [run for run in runs(5) if run <= ranks]
    threes = runs(3)
    return any(a + b <= ranks and ranks - a - b in threes for a, b in product(fives, repeat=2))


def _may_be_natural(hand: Hand, who: int) -> bool:
    cards = hand.players[who].cards
    return UNKNOWN in cards or natural_of(cards, hand.terms.house) is not None


def _declared(hand: Hand, who: int) -> tuple[int, str] | None:
    player = hand.players[who]
    return natural_of(player.cards, hand.terms.house) if player.choice == Verb.NATURAL else None


def _rows(hand: Hand, who: int) -> dict[str, Ranked] | None:
    """A player's rows, or nothing for a hand that is foul, dead, or a false natural."""
    player = hand.players[who]
    if player.choice != Verb.SET:
        return None
    rows = {name: best_high(player.cards[part]) for name, part in ROWS.items()}
    return rows if rows["front"].value <= rows["middle"].value <= rows["back"].value else None


def _score(hand: Hand, first: int, second: int) -> tuple[int, str]:
    """The points that ``first`` wins from ``second``, which may be negative, and how."""
    naturals = _declared(hand, first), _declared(hand, second)
    if any(naturals):
        ours, theirs = (natural or (-1, "") for natural in naturals)
        points, name = max(ours, theirs)
        return points * _sign(ours[0], theirs[0]), f"a natural, {name}"
    house, hands = hand.terms.house, {1: _rows(hand, first), -1: _rows(hand, second)}
    royalties = (
        dict(zip(ROYALTIES, house["royalty_points"], strict=True)) if house["royalties"] else {}
    )
    won, points, told = 0, 0, []
    for row in ROWS:
        side = _sign(*(rows[row].value if rows else () for rows in hands.values()))
        if side and (rows := hands[side]):
            won += side
            points += side * (1 + royalties.get((row, HandClass(rows[row].value[0])), 0))
            told.append(
                f"the {row} to {hand.terms.name(first if side > 0 else second)}, {rows[row].name}"
            )
    extra = {"2-4": _sign(won, 0), "1-6": won if abs(won) == len(ROWS) else 0, "rows": 0}
    fouls = [f"{hand.terms.name(who)} is foul" for who in (first, second) if not _rows(hand, who)]
    return points + extra[house["scoring"]], "; ".join(fouls or told) or "every row is tied"


def _sign(ours: Any, theirs: Any) -> int:
    return int(ours > theirs) - int(ours < theirs)


def _points(count: int) -> str:
    return "1 point" if count == 1 else f"{count} points"
