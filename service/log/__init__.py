"""Runs the log inside a server: folded streams, the ledger, read models and wake-ups."""
