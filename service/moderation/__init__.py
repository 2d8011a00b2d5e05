"""Lets moderators find players and act on their accounts, and logs each act."""
