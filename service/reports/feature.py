"""Takes reports of names, texts and players, for the moderators to work through."""

from service.feature import Feature


class Reports(Feature):
    pass
