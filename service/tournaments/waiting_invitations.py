"""Finds the invitations to tournaments that wait for a player's answer."""

from msgspec import Struct
from msgspec.json import Decoder

from events.event import PlayerId
from events.store.database import Database
from games.tournament.state import Tournament
from projections.notices import Notice
from projections.texts import texts_to_show
from projections.tournament.view import ListedTournament, listed, part_in
from projections.view import Person, person
from service.declines import declined_tournaments
from service.people.directory import Directory

_decode_state = Decoder(Tournament).decode
_decode_notice = Decoder(Notice).decode


class Invitation(Struct, frozen=True):
    id: str  # of its notice. To be invited again is to get another.
    tournament: ListedTournament
    host: Person


async def waiting_invitations(db: Database, directory: Directory, player: PlayerId) -> list[Invitation]:
    """Oldest first. One that a block has kept out of the inbox has no notice, and so is left out here too."""
    # The id of such a notice is its stream, a hyphen and a number.
    rows = await db.fetch(
        """SELECT tournaments.id, state, notice FROM tournaments, LATERAL (
               SELECT position, notice FROM notices
               WHERE player = $1 AND id > tournaments.id || '-' AND id < tournaments.id || '-:'
                 AND kind = 'tournament_invited' ORDER BY position DESC LIMIT 1) AS latest
           WHERE people @> ARRAY[$1::text] AND status IN ('open', 'playing') ORDER BY latest.position""",
        player,
    )
    latest = {stream: _decode_notice(notice) for stream, _, notice in rows}
    known = {stream: _decode_state(state) for stream, state, _ in rows}
    states = {stream: state for stream, state in known.items() if part_in(state, player) == "invited"}
    for stream in await declined_tournaments(db, player, states):
        del states[stream]
    if not states:
        return []
    titles = await texts_to_show(db, [state.terms.name for state in states.values()])
    names = await directory.names(
        {who for stream, state in states.items() for who in (*state.organisers, *latest[stream].people)}
    )
    return [
        Invitation(
            latest[stream].id,
            listed(stream, state, titles[state.terms.name], names),
            person(latest[stream].people[0], names),
        )
        for stream, state in states.items()
    ]
