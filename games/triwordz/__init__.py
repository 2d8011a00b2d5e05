"""Triwordz: one tile a turn, on triangles."""
