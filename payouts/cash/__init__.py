"""Cash at the cage: drawers, receipts and reversals, and the watch on large sums."""
