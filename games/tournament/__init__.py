"""The rules of a tournament: entry, pairing and standings."""
