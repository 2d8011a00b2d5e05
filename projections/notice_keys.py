"""Tells a player when a key first signs in their name."""

from collections.abc import Sequence

from events.event import PlayerId
from events.game import GameCreated
from events.league import LeagueCreated
from events.store.database import Database
from events.tournament import TournamentCreated
from projections.follow import Logged
from projections.notice_causes import first_event
from projections.notices import Addressed, Notice
from projections.players.signed_appends import SignedAppend, by_player_and_key


async def key_notices(db: Database, appends: Sequence[Logged]) -> list[Addressed]:
    """The inbox itself says which keys are known, since the model `player_keys` may be ahead or behind."""
    signed = await by_player_and_key(db, appends)
    if not signed:
        return []
    # A notice's id is `key:` and its key, so all of a player's lie in one range of an index.
    unknown = await db.fetch(
        """SELECT player, key, EXISTS (
                      SELECT FROM notices WHERE player = given.player AND id > 'key:' AND id < 'key;')
           FROM unnest($1::text[], $2::text[]) WITH ORDINALITY AS given (player, key, place)
           WHERE NOT EXISTS (SELECT FROM notices WHERE player = given.player AND id = 'key:' || key)
           ORDER BY place""",
        *zip(*signed, strict=True),
    )
    told: set[PlayerId] = {player for player, _, has_keys in unknown if has_keys}
    notices = []
    for player, key, _ in unknown:
        first_use = signed[player, key][0]
        notice = await _notice(db, first_use, key, first_key=player not in told)
        notices.append((player, first_use.append.position, notice))
        told.add(player)
    return notices


async def _notice(db: Database, use: SignedAppend, key: str, *, first_key: bool) -> Notice:
    append = use.append
    about = append.stream, await _ruleset(db, append.stream), ()
    return Notice(
        f"key:{key}",
        "new_key",
        append.at,
        *about,
        key=key,
        first_key=first_key,
        in_tournament=use.in_tournament,
        league=append.stream if use.in_league else None,
    )


async def _ruleset(db: Database, stream: str) -> str:
    match await first_event(db, stream):
        case GameCreated(ruleset=ruleset):
            return ruleset
        case TournamentCreated(games=games) | LeagueCreated(games=games):
            return games.ruleset
        case _:
            raise ValueError("the stream begins no game, tournament or league")
