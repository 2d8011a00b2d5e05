"""The read model of tournaments: their list, their standings, and which of them need a server's attention."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

import msgspec

from events.entry import Recorded
from events.event import PlayerId, find_event
from events.game import GameCreated
from events.instant import Instant, moment
from events.store.database import Connection, Database
from events.tournament import TournamentCreated
from games.state import Status
from games.tournament.evolve import fold
from games.tournament.standings import Standing, standings
from games.tournament.state import Tournament
from projections.follow import Logged, ReadModel, without_plain_moves
from projections.stream_kinds import TOURNAMENT
from projections.tournament.erasure import own_texts
from projections.tournament.season import TELLING, Progress, Season, progress_after
from projections.tournament.view import named_in

_AT_ONCE = datetime.fromtimestamp(0, UTC)

_encode = msgspec.json.Encoder().encode
_decode_state = msgspec.json.Decoder(Tournament).decode
_decode_progress = msgspec.json.Decoder(Progress).decode


async def page(
    db: Database,
    *,
    status: Status | None,
    player: PlayerId | None,
    before: int | None,
    limit: int,
    only: str | None = None,
    ruleset: str | None = None,
) -> list[tuple[int, str, Tournament]]:
    """Each with its position and id, newest first."""
    rows = await db.fetch(
        """SELECT position, id, state FROM tournaments
           WHERE ($1::bigint IS NULL OR position < $1) AND ($2::text IS NULL OR status = $2)
             AND ($3::text IS NULL OR people @> ARRAY[$3]) AND ($5::text IS NULL OR id = $5)
             AND ($6::text IS NULL OR convert_from(state, 'UTF8')::json #>> '{terms,games,ruleset}' = $6)
           ORDER BY position DESC LIMIT $4""",
        before,
        status,
        player,
        limit,
        only,
        ruleset,
    )
    return [(position, stream, _decode_state(state)) for position, stream, state in rows]


async def shaped_by(db: Database, player: PlayerId) -> list[tuple[str, Tournament, set[str]]]:
    """Those that they organise or that show their words, newest first, with the hashes of those words."""
    written = {row["hash"] for row in await db.fetch("SELECT hash FROM texts WHERE author = $1", player)}
    rows = await db.fetch(
        "SELECT id, state FROM tournaments WHERE people @> ARRAY[$1] OR texts && $2 ORDER BY position DESC",
        player,
        list(written),
    )
    found = ((stream, _decode_state(state)) for stream, state in rows)
    return [
        (stream, tournament, texts)
        for stream, tournament in found
        if (texts := written.intersection(own_texts(tournament))) or player in tournament.organisers
    ]


async def awake(db: Database, now: Instant) -> list[str]:
    rows = await db.fetch("SELECT id FROM tournaments WHERE wake <= $1 ORDER BY wake", moment(now))
    return [row["id"] for row in rows]


async def keeps_up(db: Database) -> bool:
    """False while this model is being rebuilt, and the others go on without it."""
    return bool(
        await db.fetchval(
            "SELECT max(position) FILTER (WHERE name = $1) = max(position) FROM read_models", MODEL.name
        )
    )


async def read_season(db: Database, stream: str) -> Season | None:
    state = await db.fetchval("SELECT state FROM tournaments WHERE id = $1", stream)
    if state is None:
        return None
    rows = await db.fetch("SELECT game, progress FROM tournament_games WHERE tournament = $1", stream)
    return Season(_decode_state(state), {game: _decode_progress(progress) for game, progress in rows})


async def read_standings(db: Database, stream: str) -> list[Standing]:
    rows = await db.fetch("SELECT * FROM tournament_standings WHERE tournament = $1 ORDER BY line", stream)
    return msgspec.convert([dict(row) for row in rows], list[Standing])


async def _apply(connection: Connection, appends: Sequence[Logged]) -> None:
    own: defaultdict[str, list[Logged]] = defaultdict(list)
    news: defaultdict[str, list[Recorded]] = defaultdict(list)
    seated: dict[str, str] = {}
    for append in without_plain_moves(appends):
        types = {type(recorded.event) for recorded in append.events}
        if not types.isdisjoint(TOURNAMENT.event_types):
            own[append.stream].append(append)
        if not types.isdisjoint(TELLING):
            news[append.stream] += append.events
        if GameCreated in types and (terms := append.find(GameCreated)) and terms.tournament:
            seated[append.stream] = terms.tournament.stream
    moved = await _follow_games(connection, seated, news) if seated or news else set()
    for stream in sorted(moved | own.keys()):
        await _follow_tournament(connection, stream, own.get(stream, []))


async def _follow_games(
    connection: Connection, seated: Mapping[str, str], news: Mapping[str, Sequence[Recorded]]
) -> set[str]:
    """Gives the tournaments to which any of these games belongs."""
    rows = await connection.fetch(
        "SELECT game, tournament, progress FROM tournament_games WHERE game = ANY($1::text[])", list(news)
    )
    games = {game: (tournament, _decode_progress(progress)) for game, tournament, progress in rows}
    games |= {game: (tournament, Progress()) for game, tournament in seated.items()}
    if games:
        await connection.executemany(
            """INSERT INTO tournament_games (game, tournament, progress) VALUES ($1, $2, $3)
               ON CONFLICT (game) DO UPDATE SET progress = excluded.progress""",
            [
                (game, tournament, _encode(progress_after(news.get(game, ()), progress)))
                for game, (tournament, progress) in games.items()
            ],
        )
    return {tournament for tournament, _ in games.values()}


async def _follow_tournament(connection: Connection, stream: str, appends: Sequence[Logged]) -> None:
    events = [recorded.event for append in appends for recorded in append.events]
    if terms := find_event(events, TournamentCreated):
        events.remove(terms)
        await connection.execute(
            "INSERT INTO tournaments (id, position, status, people, state) VALUES ($1, $2, 'open', '{}', $3)",
            stream,
            appends[0].position,
            _encode(fold([terms])),
        )
    if before := await read_season(connection, stream):
        await _save(connection, stream, Season(fold(events, before.tournament), before.games))


async def _save(connection: Connection, stream: str, season: Season) -> None:
    tournament = season.tournament
    await connection.execute(
        "UPDATE tournaments SET status = $2, people = $3, wake = $4, state = $5, texts = $6 WHERE id = $1",
        stream,
        tournament.status,
        sorted(named_in(tournament)),
        _wake(season),
        _encode(tournament),
        own_texts(tournament),
    )
    rows = [
        {"tournament": stream, "line": line, **msgspec.structs.asdict(row)}
        for line, row in enumerate(standings(tournament, season.results), 1)
    ]
    await connection.execute("DELETE FROM tournament_standings WHERE tournament = $1", stream)
    await connection.execute(
        """INSERT INTO tournament_standings
           SELECT * FROM json_populate_recordset(NULL::tournament_standings, $1::text::json)""",
        _encode(rows).decode(),
    )


def _wake(season: Season) -> datetime | None:
    if season.tournament.status == "open" and season.tournament.starts:
        return moment(season.tournament.starts)
    if season.has_work:
        return _AT_ONCE
    return moment(due) if (due := season.next_decision) else None


_TABLES = ("tournament_standings", "tournament_games", "tournaments")
MODEL = ReadModel.of_tables("tournaments", _TABLES, _apply)
