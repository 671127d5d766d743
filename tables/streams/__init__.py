"""Server-Sent Events: what a viewer is told of a table, and the hub that tells many at once."""
