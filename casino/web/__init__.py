"""The web process: its gateway, authentication, parsing, errors and probes."""
