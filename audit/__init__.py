"""Who did what: staff, the log, receipts and the hand ledger. It knows no poker."""
