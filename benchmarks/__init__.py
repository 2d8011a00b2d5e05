"""Measures speed and strength, as ratios within one run."""
