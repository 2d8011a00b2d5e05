"""Sets one player's games beside everyone's, for the arbiters."""

from service.feature import Feature


class FairPlay(Feature):
    pass
