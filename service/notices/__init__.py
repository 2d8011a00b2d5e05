"""Tells players what has happened: in an inbox, and by mail."""
