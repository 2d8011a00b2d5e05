"""A private Postgres cluster that needs no set-up."""
