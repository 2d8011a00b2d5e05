"""Translates between HTTP and the features: the routes, and the machinery under them."""
