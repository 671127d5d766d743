"""The routes for players, the cage and jackpots."""
