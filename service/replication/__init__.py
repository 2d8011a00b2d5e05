"""Works with several Postgres servers: a primary, its standby and a replica."""
