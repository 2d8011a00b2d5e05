"""Runs heavy work in other processes, so that the server stays responsive and never loads numba."""
