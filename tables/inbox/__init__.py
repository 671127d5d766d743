"""To sign: one list of everything that waits for a signature, and of what was lately signed."""
