"""The refusals that are not about any one feature. Those of the rules are in `games.refusals`."""

from games.refusals import Malformed, Refusal


class BadQuery(Malformed):
    message = "The query cannot be read: {why}."


class NotSignedIn(Refusal):
    """The request does not show who sent it."""


class NotFound(Refusal):
    message = "There is no such {what}."


class DamagedRecord(Refusal):
    message = (
        "The server's stored events for this are damaged. Nothing is wrong with your request. "
        "The record at {record} shows what is stored, and `vortejo verify` checks it."
    )


class Unavailable(Refusal):
    message = (
        "The database is away or busy. What you sent may have been stored; a move is safe to send again."
    )


def require_reached(parameter: str, seq: int | None, last: int) -> None:
    """Refuses a query that names an event beyond a stream's last."""
    if seq is not None and seq > last:
        raise BadQuery(why=f"`{parameter}` is {seq}, but the last event is {last}")
