"""The read model behind inboxes. A turn gets no row here: `projections.notices` derives its reminders."""

from collections.abc import Collection, Sequence

import msgspec

from events.event import PlayerId
from events.store.database import Connection, Database
from projections.follow import Logged, ReadModel, without_plain_moves
from projections.news.streams import forget_states
from projections.notice_causes import notices_from
from projections.notice_keys import key_notices
from projections.notices import FIRST_KINDS, TOPIC_MARK, Addressed, Notice, NoticeKind

_decode = msgspec.json.Decoder(Notice).decode


async def page(
    db: Database,
    player: PlayerId,
    before: int | None,
    limit: int | None,
    kinds: Collection[NoticeKind] = FIRST_KINDS,
) -> dict[int, Notice]:
    """One notice for each append, which is all that the kinds of release 1 can have."""
    found = await by_append(db, player, before, limit, kinds)
    return {position: notices[0] for position, notices in found.items()}


async def by_append(
    db: Database, player: PlayerId, before: int | None, limit: int | None, kinds: Collection[NoticeKind]
) -> dict[int, list[Notice]]:
    """By position, newest first. The filter is a range of its index, for the reason in `lobby.page`."""
    rows = await db.fetch(
        """SELECT position, array_agg(notice ORDER BY kind, id) FROM notices
           WHERE player >= $1 AND (player, position) < ($1, $2) AND kind = ANY($4::text[])
           GROUP BY player, position ORDER BY player DESC, position DESC LIMIT $3""",
        player,
        2**63 - 1 if before is None else before,
        limit,
        kinds,
    )
    return {position: [*map(_decode, notices)] for position, notices in rows}


async def find(db: Database, player: PlayerId, notice: str) -> Notice | None:
    found = await db.fetchval("SELECT notice FROM all_notices WHERE player = $1 AND id = $2", player, notice)
    return _decode(found) if found else None


async def _apply(connection: Connection, appends: Sequence[Logged]) -> None:
    caused = await notices_from(connection, without_plain_moves(appends))
    if notices := [*caused, *await key_notices(connection, appends)]:
        await _save(connection, await _superseding(connection, notices))


async def _superseding(connection: Connection, notices: Sequence[Addressed]) -> list[Addressed]:
    """The first with each id and the last on each topic, once the stored ones on those topics are gone."""
    by_id: dict[tuple[PlayerId, str], Addressed] = {}
    by_topic: dict[tuple[PlayerId, str], Addressed] = {}
    for addressed in notices:
        player, _, notice = addressed
        topic, mark, _ = notice.id.partition(TOPIC_MARK)
        if mark:
            by_topic[player, topic + mark] = addressed
        else:
            by_id.setdefault((player, notice.id), addressed)
    if by_topic:
        # Digits follow the mark, so a topic's ids lie in one range of an index.
        await connection.execute(
            """DELETE FROM notices USING unnest($1::text[], $2::text[]) AS given (player, topic), LATERAL (
                   SELECT id FROM notices WHERE player = given.player AND id > topic AND id < topic || ':'
                   OFFSET 0) AS earlier
               WHERE (notices.player, notices.id) = (given.player, earlier.id)""",
            *zip(*by_topic, strict=True),
        )
    return [*by_id.values(), *by_topic.values()]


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
    await forget_states(connection)


MODEL = ReadModel("notices", _apply, _clear, tables=("notices",))
