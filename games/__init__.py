"""Decides what may happen in a game. Pure: no I/O, no clock, no random source."""
