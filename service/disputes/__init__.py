"""Disputes, their arbiters and their evidence; and the operator's extension of all deadlines."""
