"""Builds the shipped dictionaries from pinned sources."""
