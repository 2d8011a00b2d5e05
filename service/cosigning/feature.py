"""Has this server's ledger cosigned by its witnesses."""

from service.feature import Feature
from service.site import Site


class Cosigning(Feature):
    def __init__(self, site: Site) -> None:
        self.witnesses = site.settings.witnesses
