"""The evidence for each kind of dispute, worked out from a finished game's events."""
