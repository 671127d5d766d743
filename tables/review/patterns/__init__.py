"""Finding patterns in hands, as pure functions. ``docs/review.md`` explains the method."""
