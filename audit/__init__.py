"""Who did what: staff, the log, receipts and the hand ledger. It knows no poker."""

from .moved import keep_old_paths

keep_old_paths(__file__)
