"""Keeps the log in Postgres: appends, reads, the ledger, the public keys and the migrations."""
