"""Draws games in a terminal, and plays them there."""
