"""Tells players what has happened, in their inbox. The kinds of notice are in `projections.notices`."""
