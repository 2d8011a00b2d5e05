"""Lets moderators find players and act on their accounts, and logs each act."""

from service.feature import Feature


class Moderation(Feature):
    pass
