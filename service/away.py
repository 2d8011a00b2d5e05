"""Keeps until when each player says that they are away."""

from service.feature import Feature


class Away(Feature):
    pass
