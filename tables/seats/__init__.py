"""Sitting down, waiting for a seat, and getting up."""
