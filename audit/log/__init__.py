"""The log: appending entries, sealing them into a tree, signing it, and reading it back."""
