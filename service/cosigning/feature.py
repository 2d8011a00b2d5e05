"""Has this server's ledger cosigned by its witnesses."""

from service.feature import Feature


class Cosigning(Feature):
    pass
