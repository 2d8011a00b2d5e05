"""Keeps which invitations their guests have declined."""

from service.feature import Feature


class Declines(Feature):
    pass
