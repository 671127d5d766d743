"""The models of players, the books, the cage, a table's chips, pay tables and jackpots."""

from .books import NEVER_OVERDRAWN, Account, Currency, Leg, Posting, PostingKind
from .cash import CageTransaction, CashNote, Drawer, TaxFlag
from .imports import PlayerImport
from .inventory import Count, DropBox, Shift, Slip
from .players import CashTotal, IdentityCheck, Player, PlayerDetails, PlayerMark, fold
from .prizes import FIRST_GAME, Jackpot, Payout, PayTable, PayTableApproval, PayTableRefusal

__all__ = [
    "FIRST_GAME",
    "NEVER_OVERDRAWN",
    "Account",
    "CageTransaction",
    "CashNote",
    "CashTotal",
    "Count",
    "Currency",
    "Drawer",
    "DropBox",
    "IdentityCheck",
    "Jackpot",
    "Leg",
    "PayTable",
    "PayTableApproval",
    "PayTableRefusal",
    "Payout",
    "Player",
    "PlayerDetails",
    "PlayerImport",
    "PlayerMark",
    "Posting",
    "PostingKind",
    "Shift",
    "Slip",
    "TaxFlag",
    "fold",
]
