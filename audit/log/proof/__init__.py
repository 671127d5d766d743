"""The arithmetic of the proof: a Merkle tree and signed checkpoints. It needs no database."""
