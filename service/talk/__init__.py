"""Carries the messages between the players of a game, and the announcements of organisers."""
