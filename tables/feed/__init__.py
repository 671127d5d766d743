"""The feed: what other programs may know of the floor, in the order of the sealer."""
