"""Keeps who has blocked whom."""
