"""Chinese Poker: thirteen cards in three rows, for points."""

from ..chips import CHIP
from ..game import Game
from ..house import Amount, Choice, Flag, Odds, ruling_options
from ..steps.dealing import Deal
from ..steps.rows import ScoreRows, SetRows, back_row

CHINESE = Game(
    code="chinese",
    name="Chinese Poker",
    rules="Each player sets thirteen cards, in secret, as a front of three, a middle of five and a "
    "back of five. A hand is foul unless the back is at least as good as the middle, and the "
    "middle as the front. Every two players compare rows, and pay each other for the points.",
    seats=range(2, 5),
    steps=(
        Deal(down=13),
        SetRows(13),
        ScoreRows(),
    ),
    options=(
        *ruling_options("modern"),
        Amount("point", "What one point is worth. It must be set.", None),
        Choice(
            "scoring",
            "Besides a point a row: one for most rows (2-4), three for all (1-6), or none (rows).",
            default="2-4",
            choices=("2-4", "1-6", "rows"),
        ),
        Flag("royalties", "A strong hand that wins its row earns extra points.", False),
        Odds(
            "royalty_points",
            "Front three of a kind; middle full house, four of a kind, straight flush; "
            "back four of a kind, straight flush.",
            (3, 2, 8, 10, 4, 5),
        ),
        Flag("naturals", "A natural, declared instead of setting, wins outright.", False),
        Odds(
            "natural_points",
            "Three straights, three flushes, six pairs, thirteen ranks.",
            (3, 3, 3, 13),
        ),
        CHIP,
    ),
    rank=back_row,
)
