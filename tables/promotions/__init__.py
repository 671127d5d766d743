"""Promotions: the drop from each pot, the pools that it feeds, and the prizes that they pay."""
