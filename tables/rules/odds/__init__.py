"""The exact odds of banked games: every deal is counted once, and then any pay table priced."""
