"""A player's news, as a stream of lines."""
