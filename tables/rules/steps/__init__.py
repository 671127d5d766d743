"""The steps that games are made of: antes, deals, rounds of betting, draws and showdowns."""
