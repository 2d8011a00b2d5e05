"""Recognises a statement that is sent again. The rules themselves refuse a second dispute or ruling."""

from events.entry import read_event
from events.game import DisputeRuled, Seat, StatementAdded
from events.store.texts import read_texts
from service.site import Site


async def earlier_receipt(site: Site, stream: str, dispute: int, seat: Seat, text: str) -> str | None:
    """The receipt of this seat's last statement, if it has this text and no ruling has come since."""
    entries = await site.games.entries(stream)
    for entry in reversed(entries):
        match read_event(entry):
            case DisputeRuled() as ruled if ruled.dispute == dispute:
                break
            case StatementAdded() as said if (said.dispute, said.seat) == (dispute, seat):
                stored = (await read_texts(site.pool, [said.statement])).get(said.statement)
                if stored is None or stored.text != text:
                    break
                return site.games.recall(site.games.fold(stream, entries), [entry]).receipt
    return None
