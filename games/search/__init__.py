"""Finds every legal play. It shares no code with the scorers, so that each checks the other."""
