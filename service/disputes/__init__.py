"""Disputes, their arbiters and their evidence; and the extensions that make up for an outage."""
