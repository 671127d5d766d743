"""Finished hands: verifying them, checking one again, disputes and exports."""
