"""The routes of the floor."""
