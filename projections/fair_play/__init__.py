"""Measures how one player's moves compare with the best, with everyday words and with chance."""
