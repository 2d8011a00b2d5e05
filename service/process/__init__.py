"""Runs `serve` as a process: its signals, workers, logs and counts."""
