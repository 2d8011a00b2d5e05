"""Accounts: signing up and in, passwords, tokens and invitations."""
