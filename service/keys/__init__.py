"""The server's signing key: its file, its place in the database, and its replacement."""
