"""Sets one player's games beside everyone's, for the arbiters."""
