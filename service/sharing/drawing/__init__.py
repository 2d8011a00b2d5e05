"""Draws a picture as a PNG file. Only a worker process imports this."""
