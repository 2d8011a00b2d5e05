"""Leagues on a server."""
