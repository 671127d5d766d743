"""The routes of the cage."""
