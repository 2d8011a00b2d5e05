"""The names by which a machine reaches itself."""

LOOPBACK = ("localhost", "127.0.0.1", "::1")
