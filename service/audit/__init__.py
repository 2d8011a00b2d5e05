"""Checks a whole server from outside, over its public routes."""
