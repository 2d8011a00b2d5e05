"""Witnesses the logs that the operator has named."""

from service.feature import Feature


class Witness(Feature):
    pass
