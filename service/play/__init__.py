"""Runs games: the command loop, retries, deadlines and watchers."""
