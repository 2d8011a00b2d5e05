"""Keeps who has blocked whom."""

from service.feature import Feature


class Blocks(Feature):
    pass
