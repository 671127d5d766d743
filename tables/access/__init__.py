"""Who is calling: kiosks and shoes, and the holder of each token."""
