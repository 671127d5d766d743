"""The review list: patterns in the play that nobody reported, for an auditor to look at."""
