"""The money around a hand: carried pots, loss limits, side bets and their odds."""
