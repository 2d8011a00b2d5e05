"""Talks to the world: commands, routes, deadlines, accounts and the private Postgres."""
