"""The models of players, the books, a table's chips, pay tables and jackpots."""

from .books import NEVER_OVERDRAWN, Account, Leg, Posting, PostingKind
from .inventory import Count, Shift, Slip
from .players import CashTotal, Player
from .prizes import FIRST_GAME, Jackpot, Payout, PayTable, PayTableApproval, PayTableRefusal

__all__ = [
    "FIRST_GAME",
    "NEVER_OVERDRAWN",
    "Account",
    "CashTotal",
    "Count",
    "Jackpot",
    "Leg",
    "PayTable",
    "PayTableApproval",
    "PayTableRefusal",
    "Payout",
    "Player",
    "Posting",
    "PostingKind",
    "Shift",
    "Slip",
]
