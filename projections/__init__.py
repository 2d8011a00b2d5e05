"""Folds events into answers: views, replays, records, verdicts and read models."""
