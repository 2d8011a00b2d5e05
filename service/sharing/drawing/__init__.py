"""Draws a picture as a PNG file, in a worker process."""
