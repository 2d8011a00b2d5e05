"""Runs bots and analysis in worker processes, so that the server itself never loads numba."""
