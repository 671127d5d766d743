"""Caribbean Poker: each player alone against the bank."""

from ..game import Game
from ..house import Amount, Odds
from ..steps.banked import CallOrSurrender, FaceTheBank, Wager
from ..steps.dealing import Deal

# High card or pair, two pair, three of a kind, straight, flush, full house, four of a kind,
# straight flush, royal flush.
STANDARD_PAYS = (1, 2, 3, 4, 5, 7, 20, 50, 100)

CARIBBEAN = Game(
    code="caribbean",
    name="Caribbean Poker",
    rules=(
        "Each player antes and gets five cards; the bank gets five, one face up. Surrender and "
        "lose the ante, or call with twice the ante. If the bank has less than ace-king, the ante "
        "is paid 1:1 and the call comes back. Otherwise the better hand wins: the bank takes both "
        "bets, or pays the ante 1:1 and the call by the pay table. Equal hands push."
    ),
    seats=range(1, 8),
    steps=(Wager(), Deal(down=5, bank="udddd"), CallOrSurrender(), FaceTheBank()),
    options=(
        Amount("max_payout", "The most that one call bet can win.", None),
        Odds("pays", "What the call bet wins, from a pair up to a royal flush.", STANDARD_PAYS),
    ),
    banked=True,
)
