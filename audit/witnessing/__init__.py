"""Having outside witnesses cosign the log's checkpoints."""
