"""The server's own bots. How they choose a move is in `projections.bots`."""
