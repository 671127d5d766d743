"""Irregularities: the dealer reports a fact, and the rulebook says what follows."""
