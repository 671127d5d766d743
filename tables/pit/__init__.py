"""A supervisor's work: set-up, dealers, counts, slips, table changes and overrides."""
