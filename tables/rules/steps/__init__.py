"""The steps that games are made of."""
