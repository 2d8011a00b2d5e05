"""Folds results into ratings, and reads leaderboards and profiles."""
