"""Writes the log and follows it: the referee, journals, deadlines, watchers, the ledger and read models."""
