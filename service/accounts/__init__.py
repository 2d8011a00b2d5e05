"""Knows who people are: names, passwords and tokens."""
