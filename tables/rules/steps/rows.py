"""Chinese Poker's three rows: setting them, and scoring each pair of players."""

from collections import Counter
from itertools import combinations, product
from typing import Any, Literal

from ..cards import ACE, RANK, UNKNOWN, Cards, parse_cards
from ..errors import HiddenClash, Illegal, bad_setup
from ..house import House
from ..moves import DEALER, Move, Offer, Verb
from ..ranking import HandClass, Ranked, best_high
from ..state import Hand, Pot, Result, Share
from ..terms import Terms, sentence
from .dealing import check_distinct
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
_NO_NATURAL = (-1, "")  # It loses even to a natural that is worth no points.


class SetRows(Set):
    """The step in which each player, in secret, sets three rows or declares a natural."""

    def check(self, terms: Terms) -> None:
        if not terms.house["point"]:
            raise bad_setup("Chinese Poker needs the option point: what one point is worth.")

    def offers(self, hand: Hand, who: int) -> tuple[Offer, ...]:
        offers = super().offers(hand, who)
        if hand.terms.house["naturals"] and _may_be_natural(hand, who):
            offers += (Offer("natural", Verb.NATURAL, who),)
        return offers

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
    """The showdown of Chinese Poker: every pair of players compares rows and settles up."""

    def waiting(self, hand: Hand) -> tuple[int, ...]:
        return (DEALER,) if untabled(hand) else ()

    def end(self, hand: Hand) -> None:
        stacks = [player.stack for player in hand.players]
        payable = stacks.copy()  # Winnings do not refill what a player can pay.
        pots = []
        for pair in combinations(range(len(stacks)), 2):
            first, second = pair
            points, how = _score(hand, first, second)
            winner, loser = (first, second) if points > 0 else (second, first)
            due = abs(points) * hand.terms.house["point"]
            paid = min(due, payable[loser])
            payable[loser] -= paid
            stacks[loser] -= paid
            stacks[winner] += paid
            if paid:
                hand.announce("win", winner, paid)
            name = hand.terms.name
            if points:
                summary = f"{name(winner)} wins {_points_in_words(abs(points))} from {name(loser)}"
            else:
                summary = f"{name(first)} and {name(second)} push"
            short = " The stack does not cover it all." if paid < due else ""
            shares = (Share(winner, paid),) if points else ()
            pots.append(Pot(paid, pair, shares, sentence(f"{summary}: {how}.{short}")))
        hand.result = Result("settled", tuple(stacks), tuple(pots))


def back_row(hand: Hand, who: int) -> Ranked:
    """Return the hand that a player's back row makes."""
    return best_high(hand.players[who].cards[ROWS["back"]])


def read_rows(text: str) -> Cards:
    """Read a hand as it would be set. Refuse anything but thirteen different, named cards."""
    cards = parse_cards(text)
    if len(cards) != ROWS["back"].stop or UNKNOWN in cards:
        raise Illegal("wrong_card_count", "Name 13 cards: the front, the middle, then the back.")
    check_distinct(cards)
    return cards


def rank_rows(cards: Cards) -> dict[str, Ranked]:
    """Return the hand that each row of thirteen cards makes."""
    return {name: best_high(cards[part]) for name, part in ROWS.items()}


def out_of_order(rows: dict[str, Ranked]) -> list[Literal["front", "middle"]]:
    """List the rows that beat the row behind them. Any such row makes a hand foul."""
    found: list[Literal["front", "middle"]] = []
    if rows["front"].value > rows["middle"].value:
        found.append("front")
    if rows["middle"].value > rows["back"].value:
        found.append("middle")
    return found


def foul_points(house: House) -> int:
    """Return the points that a foul hand loses to a sound one, before any royalties."""
    return len(ROWS) + _bonus(house, len(ROWS))


def natural_of(cards: Cards, house: House) -> tuple[int, str] | None:
    """Return the points and the name of the best natural that thirteen cards make, if any."""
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
    """Return whether thirteen ranks divide into two runs of five and one of three."""

    def runs(length: int) -> list[Counter[int]]:
        lows = range(1, ACE - length + 2)
        spans = [range(low, low + length) for low in lows]
        return [Counter(rank if rank > 1 else ACE for rank in span) for span in spans]

    fives = [run for run in runs(5) if run <= ranks]
    threes = runs(3)
    for middle, back in product(fives, repeat=2):
        if middle + back <= ranks and ranks - middle - back in threes:
            return True
    return False


def _may_be_natural(hand: Hand, who: int) -> bool:
    """Return whether a player holds a natural, or has unknown cards that could be one."""
    cards = hand.players[who].cards
    return UNKNOWN in cards or natural_of(cards, hand.terms.house) is not None


def _declared_natural(hand: Hand, who: int) -> tuple[int, str] | None:
    """Return the points and the name of a player's natural, if it was declared and is true."""
    player = hand.players[who]
    return natural_of(player.cards, hand.terms.house) if player.choice == Verb.NATURAL else None


def _rows(hand: Hand, who: int) -> dict[str, Ranked] | None:
    """Return a player's rows, or nothing for a hand that is foul, dead, or a false natural."""
    player = hand.players[who]
    if player.choice != Verb.SET:
        return None
    rows = rank_rows(player.cards)
    return None if out_of_order(rows) else rows


def _score(hand: Hand, first: int, second: int) -> tuple[int, str]:
    """Return the points that ``first`` wins from ``second``, which may be negative, and how."""
    ours = _declared_natural(hand, first) or _NO_NATURAL
    theirs = _declared_natural(hand, second) or _NO_NATURAL
    best = max(ours, theirs)
    if best == _NO_NATURAL:
        return _score_rows(hand, first, second)
    our_points, _ = ours
    their_points, _ = theirs
    points, name = best
    return points * _compare(our_points, their_points), f"a natural, {name}"


def _score_rows(hand: Hand, first: int, second: int) -> tuple[int, str]:
    """Score a pair of players row by row, where neither has a natural."""
    house = hand.terms.house
    ours = _rows(hand, first)
    theirs = _rows(hand, second)
    royalties = {}
    if house["royalties"]:
        royalties = dict(zip(ROYALTIES, house["royalty_points"], strict=True))

    net_rows = 0
    points = 0
    results = []
    for row in ROWS:
        # A foul hand has the empty value, which loses to every other.
        side = _compare(ours[row].value if ours else (), theirs[row].value if theirs else ())
        winner = first if side > 0 else second
        winners_rows = ours if side > 0 else theirs
        if side and winners_rows:
            ranked = winners_rows[row]
            royalty = royalties.get((row, HandClass(ranked.value[0])), 0)
            net_rows += side
            points += side * (1 + royalty)
            results.append(f"the {row} to {hand.terms.name(winner)}, {ranked.name}")

    fouls = [f"{hand.terms.name(who)} is foul" for who in (first, second) if not _rows(hand, who)]
    how = "; ".join(fouls or results) or "every row is tied"
    return points + _bonus(house, net_rows), how


def _bonus(house: House, net_rows: int) -> int:
    """Return the points, besides one a row, for winning this many rows more than were lost."""
    by_scoring = {
        "2-4": _compare(net_rows, 0),
        "1-6": net_rows if abs(net_rows) == len(ROWS) else 0,
        "rows": 0,
    }
    return by_scoring[house["scoring"]]


def _compare(ours: Any, theirs: Any) -> int:
    """Return 1 if ours is the greater, -1 if theirs is, and 0 for a tie."""
    if ours == theirs:
        return 0
    return 1 if ours > theirs else -1


def _points_in_words(count: int) -> str:
    return "1 point" if count == 1 else f"{count} points"
