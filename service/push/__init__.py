"""Sends notices to players' devices by Web Push (RFC 8030)."""
