"""The benchmarks' baseline: one more app, in the same server and behind the same middleware."""
