"""Sends notices and links by mail, to the addresses that players have confirmed."""
