"""Folds a tournament and its games into standings, answers and verdicts."""
