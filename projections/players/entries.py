"""Reads the tournaments that a player has entered, with their place in each."""

from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import asdict

from events.event import PlayerId
from events.store.database import Database
from events.store.ledger import LARGEST
from games.tournament.standings import SENT_AWAY
from games.tournament.state import Tournament
from projections.players.people import read_people
from projections.texts import texts_to_show
from projections.tournament.view import FoundTournament, listed, part_in

_decode = msgspec.json.Decoder(Tournament).decode


class EnteredTournament(FoundTournament, frozen=True, kw_only=True):
    place: Annotated[
        int | None,
        Meta(description="As it stands. None before the start, once cancelled, or if they were sent away"),
    ]


async def entered_tournaments(
    db: Database, player: PlayerId, before: int | None, limit: int
) -> dict[int, EnteredTournament]:
    """By position, newest first. A league's divisions are left out: they are listed as its seasons."""
    rows = await db.fetch(
        """SELECT position, id, state, place
           FROM tournaments JOIN tournament_standings ON tournament = id AND player = $1
           WHERE people @> ARRAY[$1::text] AND position < $2
             AND convert_from(state, 'UTF8')::json #>> '{terms,league}' IS NULL
           ORDER BY position DESC LIMIT $3""",
        player,
        LARGEST if before is None else before,
        limit,
    )
    states = [_decode(row["state"]) for row in rows]
    titles = await texts_to_show(db, [state.terms.name for state in states])
    names = await read_people(db, {who for state in states for who in state.organisers})
    return {
        row["position"]: EnteredTournament(
            **asdict(listed(row["id"], state, titles[state.terms.name], names)),
            part=part_in(state, player),
            place=row["place"] if _has_place(state, player) else None,
        )
        for row, state in zip(rows, states, strict=True)
    }


def _has_place(tournament: Tournament, player: PlayerId) -> bool:
    """In format 1 a removed entrant can stand first in the table, which a profile must not boast of."""
    return tournament.status in ("playing", "ended") and tournament.left.get(player) not in SENT_AWAY
