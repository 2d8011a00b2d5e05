"""Connects to Postgres: the primary, its standby and a replica."""

from service.database.connecting import DATABASE_AWAY, connect, open_database, open_untouched
from service.database.passwords import without_password

__all__ = ["DATABASE_AWAY", "connect", "open_database", "open_untouched", "without_password"]
