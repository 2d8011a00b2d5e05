"""The read model of leagues: their list, and which of them need a server's attention."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

import msgspec

from events.event import PlayerId
from events.instant import Instant, moment
from events.league import LeagueEvent, SeasonStarted
from events.store.database import Connection, Database
from events.tournament import Division, TournamentCreated
from games.league.evolve import fold
from games.league.state import League
from games.state import Status
from projections.follow import Logged, ReadModel, without_plain_moves
from projections.league.view import named_in
from projections.players.ratings import Rating, Skill, shown
from projections.tournament.erasure import own_texts

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(League).decode


async def page(
    db: Database, *, player: PlayerId | None, before: int | None, limit: int
) -> list[tuple[int, str, League]]:
    """Each with its position and id, newest first."""
    rows = await db.fetch(
        """SELECT position, id, state FROM leagues
           WHERE ($1::bigint IS NULL OR position < $1) AND ($2::text IS NULL OR people @> ARRAY[$2])
           ORDER BY position DESC LIMIT $3""",
        before,
        player,
        limit,
    )
    return [(position, stream, _decode(state)) for position, stream, state in rows]


async def awaits_promotions(db: Database, division: Division | None) -> bool:
    """Whether this is a division whose table has still to decide who goes up."""
    state = division and await db.fetchval("SELECT state FROM leagues WHERE id = $1", division.stream)
    coming = _decode(state).coming if state else None
    return division is not None and coming is not None and coming.number <= division.season + 1


async def concerning(db: Database, player: PlayerId) -> list[tuple[str, League, list[str]]]:
    """Those that name them or show their words, newest first, with the hashes of those words."""
    rows = await db.fetch(
        """SELECT id, state, ARRAY(SELECT unnest(texts) INTERSECT SELECT unnest(written))
           FROM leagues, (SELECT ARRAY(SELECT hash::text FROM texts WHERE author = $1) AS written) AS own
           WHERE people @> ARRAY[$1] OR texts && written ORDER BY position DESC""",
        player,
    )
    return [(stream, _decode(state), written) for stream, state, written in rows]


async def places(db: Database, player: PlayerId, divisions: Sequence[str]) -> dict[str, tuple[Status, int]]:
    """Each division's status, and the player's place in it."""
    rows = await db.fetch(
        """SELECT id, status, place FROM tournaments JOIN tournament_standings ON tournament = id
           WHERE id = ANY($2::text[]) AND player = $1""",
        player,
        divisions,
    )
    return {stream: (status, place) for stream, status, place in rows}


async def ratings(db: Database, players: Collection[PlayerId], ruleset: str) -> dict[PlayerId, Rating]:
    rows = await db.fetch(
        "SELECT player, mu, sigma, games FROM ratings WHERE player = ANY($1::text[]) AND ruleset = $2",
        list(players),
        ruleset,
    )
    return {player: shown(Skill(*skill)) for player, *skill in rows}


async def awake(db: Database, now: Instant) -> list[str]:
    rows = await db.fetch("SELECT id FROM leagues WHERE starts <= $1 OR unformed > 0", moment(now))
    return [row["id"] for row in rows]


async def _apply(connection: Connection, appends: Sequence[Logged]) -> None:
    own: defaultdict[str, list[Logged]] = defaultdict(list)
    unformed: Counter[str] = Counter()
    for append in without_plain_moves(appends):
        first = append.events[0].event  # An append holds the events of one kind of stream.
        if isinstance(first, LeagueEvent):
            own[append.stream].append(append)
            unformed[append.stream] += len(it.divisions) if (it := append.find(SeasonStarted)) else 0
        elif isinstance(first, TournamentCreated) and first.league:
            unformed[first.league.stream] -= 1
    for stream in sorted(own):
        await _follow(connection, stream, own[stream])
    if changes := sorted((stream, change) for stream, change in unformed.items() if change):
        await connection.executemany("UPDATE leagues SET unformed = unformed + $2 WHERE id = $1", changes)


async def _follow(connection: Connection, stream: str, appends: Sequence[Logged]) -> None:
    before = await connection.fetchval("SELECT state FROM leagues WHERE id = $1", stream)
    events = (recorded.event for append in appends for recorded in append.events)
    league = fold(events, _decode(before) if before else None)
    await connection.execute(
        """INSERT INTO leagues (id, position, people, texts, starts, state) VALUES ($1, $2, $3, $4, $5, $6)
           ON CONFLICT (id) DO UPDATE
           SET people = excluded.people, texts = excluded.texts,
               starts = excluded.starts, state = excluded.state""",
        stream,
        appends[0].position,
        sorted(named_in(league)),
        own_texts(league),
        moment(league.coming.starts) if league.coming and league.coming.starts else None,
        _encode(league),
    )


MODEL = ReadModel.of_tables("leagues", ("leagues",), _apply)
