"""The read model behind inboxes. A turn gets no row here: `projections.notices` derives its reminders."""

from collections.abc import Collection, Sequence
from typing import TypeAlias

import msgspec

from events.arbiters import ARBITERS_STREAM
from events.entry import Entry, read_entry
from events.event import PlayerId
from events.game import DisputeOpened, DisputeRuled, GameCreated, GameEnded
from events.store.database import Connection, Database
from events.tournament import EntrantsInvited, TournamentCreated
from games import arbiters
from projections.finished import Finished, best_rival, outcome, read_finished
from projections.follow import Logged, ReadModel
from projections.notices import Notice, NoticeKind, NoticeOutcome

Addressed: TypeAlias = tuple[PlayerId, int, Notice]  # with its cause's position in the ledger

_FIRST = frozenset({GameCreated, TournamentCreated, EntrantsInvited, DisputeOpened, DisputeRuled})
_decode = msgspec.json.Decoder(Notice).decode


async def page(db: Database, player: PlayerId, before: int | None, limit: int | None) -> dict[int, Notice]:
    """By position, newest first. The filter is a range of its index, for the reason in `lobby.page`."""
    rows = await db.fetch(
        """SELECT position, notice FROM notices WHERE player >= $1 AND (player, position) < ($1, $2)
           ORDER BY player DESC, position DESC LIMIT $3""",
        player,
        2**63 - 1 if before is None else before,
        limit,
    )
    return {position: _decode(notice) for position, notice in rows}


async def find(db: Database, player: PlayerId, notice: str) -> Notice | None:
    found = await db.fetchval("SELECT notice FROM notices WHERE player = $1 AND id = $2", player, notice)
    return _decode(found) if found else None


async def _apply(connection: Connection, appends: Sequence[Logged]) -> None:
    notices: list[Addressed] = []
    after_play = []
    for append in appends:
        first = append.events[0].event
        if type(first) not in _FIRST and type(append.events[-1].event) is not GameEnded:
            continue
        match first:
            case GameCreated(tournament=None):
                notices += _invitations(append, "invited", first.creator, first.invited, first.ruleset)
            case GameCreated():
                pass  # A tournament seats its players, who hear of the game when it is their turn.
            case TournamentCreated() | EntrantsInvited():
                notices += await _tournament_invitations(connection, append, first)
            case _:
                after_play.append(append)
    for append, game in await read_finished(connection, after_play):
        notices += await _about_result(connection, append, game)
    if notices:
        await _save(connection, notices)


def _invitations(
    append: Logged,
    kind: NoticeKind,
    host: PlayerId,
    guests: Collection[PlayerId],
    ruleset: str,
    title: str | None = None,
) -> list[Addressed]:
    notice = Notice(_id(append), kind, append.events[0].at, append.stream, ruleset, (host,), title=title)
    return [(guest, append.position, notice) for guest in guests if guest != host]


async def _tournament_invitations(
    db: Database, append: Logged, event: TournamentCreated | EntrantsInvited
) -> list[Addressed]:
    body = await db.fetchval("SELECT body FROM events WHERE stream = $1 AND seq = 1", append.stream)
    terms = read_entry(Entry(1, body)).event
    if not isinstance(terms, TournamentCreated):
        return []
    guests = event.players if isinstance(event, EntrantsInvited) else event.invited
    return _invitations(
        append, "tournament_invited", terms.organiser, guests, terms.games.ruleset, terms.name
    )


async def _about_result(db: Database, append: Logged, game: Finished) -> list[Addressed]:
    def tell(player: PlayerId, kind: NoticeKind, how: NoticeOutcome | None = None) -> Addressed:
        others = tuple(other for other in game.players if other != player)
        notice = Notice(_id(append), kind, append.events[0].at, game.id, game.terms.ruleset, others, how)
        return player, append.position, notice

    match event := append.events[0].event:
        case DisputeOpened():
            concerned = {*game.players, *await _arbiters(db, append.position)} - {game.players[event.seat]}
            return [tell(player, "dispute_opened") for player in sorted(concerned)]
        case DisputeRuled():
            return [tell(player, "dispute_ruled", event.outcome) for player in game.players]
    return [
        tell(player, "game_over", outcome(game.ranks[seat], best_rival(game.ranks, seat)))
        for seat, player in enumerate(game.players)
    ]


async def _arbiters(db: Database, position: int) -> arbiters.Arbiters:
    """As they were at that point of the ledger, so that a rebuild tells nobody who was appointed later."""
    appointed = arbiters.NOBODY
    for seq, body in await db.fetch(
        """SELECT seq, body FROM events WHERE stream = $1
           AND seq <= (SELECT max(seq) FROM ledger WHERE stream = $1 AND position < $2) ORDER BY seq""",
        ARBITERS_STREAM,
        position,
    ):
        appointed = arbiters.evolve(appointed, read_entry(Entry(seq, body)).event)
    return appointed


def _id(append: Logged) -> str:
    return f"{append.stream}-{append.events[-1].seq}"


async def _save(connection: Connection, notices: Sequence[Addressed]) -> None:
    """Bots and the erased have no account, and so no inbox. The lock waits for an erasure under way."""
    await connection.execute(
        """INSERT INTO notices (player, position, id, kind, at, notice)
           SELECT given.*
           FROM unnest($1::text[], $2::bigint[], $3::text[], $4::text[], $5::text[], $6::bytea[])
               AS given (player)
           JOIN players ON players.id = given.player FOR KEY SHARE OF players ON CONFLICT DO NOTHING""",
        [player for player, _, _ in notices],
        [position for _, position, _ in notices],
        [notice.id for _, _, notice in notices],
        [notice.kind for _, _, notice in notices],
        [notice.at for _, _, notice in notices],
        [msgspec.json.encode(notice) for _, _, notice in notices],
    )


async def _clear(connection: Connection) -> None:
    await connection.execute("DELETE FROM notices")


MODEL = ReadModel("notices", _apply, _clear)
