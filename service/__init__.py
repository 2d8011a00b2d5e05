"""Talks to the world. `app.py` lists what a server runs; docs/architecture.md draws the layers."""
