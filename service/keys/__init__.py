"""The server's signing key: its file, its replacement, and the other keys that are kept under it."""
