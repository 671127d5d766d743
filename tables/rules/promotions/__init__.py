"""The rules of promotions: what a pot pays in, which hands qualify, and who gets how much."""
