"""Knows who is who: whose token a request bears, and what each player is called."""
