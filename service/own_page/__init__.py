"""Serves the user's own copy of the web client, so that a server's operator never gets to run a script."""
