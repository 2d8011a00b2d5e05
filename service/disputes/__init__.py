"""Disputes, their arbiters and their evidence; outages, and the extensions that make up for them."""
