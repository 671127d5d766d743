"""The exact odds of Caribbean Poker: every deal is counted once, and then any pay table priced."""
