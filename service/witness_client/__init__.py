"""Talks to a witness, which is not trusted, as c2sp.org/tlog-witness lays down."""
