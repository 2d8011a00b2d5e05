"""Saves a database and its signing key in one file, and brings them back."""
