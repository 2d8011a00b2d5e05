"""The `vortejo` command line."""
